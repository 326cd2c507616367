#include "tools/play/board_view.hpp"

#include <algorithm>
#include <cstdlib>
#include <limits>

#include "protocol/notation/notation.hpp"

namespace merel::play {
namespace {

constexpr int grid_size = 7;
constexpr int hand_rows = 2;
constexpr int hand_column = 26;  // after the longest name
constexpr Spot grid_step{2, 6};
constexpr Spot first_point{hand_rows, 6};

// A point's name is its place on the grid: a7 is the top left.
Spot grid_of(Point point) {
    const std::string_view name = to_text(point);
    return {'7' - name[1], name[0] - 'a'};
}

struct StoneLook {
    std::string_view letter;
    Ink body;
    Ink face;
};

StoneLook look_of(std::string_view colour) {
    if (colour == "White") return {"W", Ink::white, Ink::on_white};
    return colour == "Blue" ? StoneLook{"B", Ink::blue, Ink::on_blue} : StoneLook{"B", Ink::black, Ink::on_black};
}

// One drawing of the view.
class Painter {
public:
    Painter(const BoardView& view, Canvas& canvas, const PlaySession& session, Move hint)
        : view_(view), canvas_(canvas), session_(session), position_(session.game().position()), hint_(hint) {
        // A stone that has closed a mill stands on its new point before its turn is whole.
        if (session.must_take()) position_ = position_.after(session.draft());
        // While a turn is being made, its own marks matter more.
        if (!session.game().moves().empty() && !session.must_take()) last_ = session.game().moves().back();
    }

    void hands() {
        for (const Side side : {Side::white, Side::black}) {
            const Spot start = view_.corner + Spot{index_of(side), 0};
            const bool to_move = !session_.is_over() && session_.game().position().side() == side;
            canvas_.write(start, to_move ? glyph("▸", ">") : " ", Ink::strong);
            canvas_.write(start + Spot{0, 2}, session_.colour_of(side) + ": " + session_.players().name_of(side),
                          to_move ? Ink::strong : Ink::text);
            const int pitch =
                hand_column + 2 * stones_of(session_.game().rules().variant) <= BoardView::columns ? 2 : 1;
            const StoneLook look = look_of(session_.colours().of(side));
            Spot spot = start + Spot{0, hand_column};
            if (position_.hand(side) == 0) {
                canvas_.write(spot, std::to_string(position_.total(side)) + " on the board", Ink::faint);
            }
            for (int stone = 0; stone < position_.hand(side); ++stone, spot.column += pitch) {
                const bool round = view_.look.colour && view_.look.unicode;
                canvas_.write(spot, round ? "●" : look.letter, look.body);
            }
        }
    }

    void lines() {
        canvas_.fill(view_.corner + Spot{hand_rows, 2}, view_.rows() - hand_rows - 1, BoardView::columns - 2,
                     Paper::board);
        for (int index = 0; index < grid_size; ++index) {
            const Spot origin = view_.spot_of(Point{});
            canvas_.write({origin.row + index * grid_step.row, view_.corner.column}, std::to_string(grid_size - index),
                          Ink::faint);
            canvas_.write({view_.corner.row + view_.rows() - 1, origin.column + index * grid_step.column},
                          std::string(1, static_cast<char>('a' + index)), Ink::faint);
        }
        for (const Bitboard line : lines_of(session_.game().rules().variant)) this->line(line);
    }

    void point(Point point, bool has_cursor) {
        const Spot spot = view_.spot_of(point);
        const bool empty = (position_.empty() & bit(point)) != 0;
        if (empty) {
            empty_point(spot, point);
        } else {
            stone(spot, (position_.stones(Side::white) & bit(point)) != 0 ? Side::white : Side::black);
        }
        const int reach = !empty && view_.look.colour ? 2 : 1;
        const auto bracket = [&](std::string_view left, std::string_view right, Ink ink) {
            canvas_.write(spot + Spot{0, -reach}, left, ink);
            canvas_.write(spot + Spot{0, reach}, right, ink);
        };
        const bool hinted = ((bit(hint_.from) | bit(hint_.to) | hint_.victims()) & bit(point)) != 0;
        if (session_.must_take() && (session_.choices() & bit(point)) != 0) {
            bracket("x", "x", hinted ? Ink::hint : Ink::victim);
        } else if (!empty && point == session_.draft().from) {
            bracket("<", ">", Ink::choice);
        } else if (has_cursor) {
            bracket("[", "]", Ink::line);
        } else if (hinted) {
            bracket("?", "?", Ink::hint);
        } else if (point == last_.to) {
            bracket("(", ")", Ink::last_turn);
        }
        if (has_cursor) canvas_.fill(spot + Spot{0, -reach}, 1, 2 * reach + 1, Paper::focus);
    }

private:
    [[nodiscard]] std::string_view glyph(std::string_view unicode, std::string_view ascii) const {
        return view_.look.unicode ? unicode : ascii;
    }

    // A mark in each row, or along the one row, from end to end.
    void line(Bitboard points) {
        std::vector<Spot> spots;
        for (const Point point : Points{points}) spots.push_back(view_.spot_of(point));
        const auto [from, to] = std::ranges::minmax(spots);
        const Spot step = from.row == to.row ? Spot{0, 1} : Spot{1, (to.column - from.column) / (to.row - from.row)};
        const auto [thin, thick] = step.row == 0      ? std::pair{glyph("─", "-"), glyph("═", "=")}
                                   : step.column == 0 ? std::pair{glyph("│", "|"), glyph("║", "#")}
                                   : step.column > 0  ? std::pair{glyph("╲", "\\"), glyph("#", "#")}
                                                      : std::pair{glyph("╱", "/"), glyph("#", "#")};
        const bool mill = (position_.ours() & points) == points || (position_.theirs() & points) == points;
        for (Spot spot = from; spot != to; spot = spot + step) {
            canvas_.write(spot, mill ? thick : thin, mill ? Ink::mill : Ink::line);
        }
    }

    void stone(Spot spot, Side side) {
        const StoneLook look = look_of(session_.colours().of(side));
        const bool half_blocks = view_.look.colour && view_.look.unicode;
        const Ink edge = half_blocks ? look.body : view_.look.colour ? look.face : Ink::line;
        canvas_.write(spot + Spot{0, -1}, half_blocks ? "▐" : " ", edge);
        canvas_.write(spot + Spot{0, 1}, half_blocks ? "▌" : " ", edge);
        canvas_.write(spot, look.letter, look.face);
    }

    void empty_point(Spot spot, Point point) {
        const auto mark = [&](std::string_view sign, Ink ink) {
            canvas_.write(spot + Spot{0, -1}, " " + std::string{sign} + " ", ink);
        };
        if (!session_.must_take() && (session_.choices() & bit(point)) != 0) return mark(glyph("◆", "*"), Ink::choice);
        if (point == last_.from) return mark("o", Ink::last_turn);
        if ((last_.victims() & bit(point)) != 0) return mark(glyph("×", "x"), Ink::victim);
        canvas_.write(spot, glyph("•", "+"), Ink::line);
    }

    const BoardView& view_;
    Canvas& canvas_;
    const PlaySession& session_;
    Position position_;
    Move hint_;
    Move last_;
};

}  // namespace

void BoardView::draw(Canvas& canvas, const PlaySession& session, Point cursor, Move hint) const {
    Painter painter{*this, canvas, session, hint};
    painter.hands();
    painter.lines();
    for (const Point point : Points{all_points}) painter.point(point, point == cursor);
}

Spot BoardView::spot_of(Point point) const {
    const Spot grid = grid_of(point);
    return corner + first_point + Spot{rim + grid.row * grid_step.row, grid.column * grid_step.column};
}

std::optional<Point> BoardView::point_near(Spot spot) const {
    std::optional<Point> found;
    for (const Point point : Points{all_points}) {
        const Spot centre = spot_of(point);
        if (std::abs(centre.column - spot.column) > 2 || std::abs(centre.row - spot.row) > 1) continue;
        // Half way between two points, a guess could play a turn that was not meant.
        if (found) return std::nullopt;
        found = point;
    }
    return found;
}

Point next_point(Point from, Spot direction) {
    const Spot start = grid_of(from);
    Point nearest = from;
    int least = std::numeric_limits<int>::max();
    for (const Point point : Points{all_points}) {
        const int rows = grid_of(point).row - start.row;
        const int columns = grid_of(point).column - start.column;
        const int ahead = rows * direction.row + columns * direction.column;
        const int aside = std::abs(rows * direction.column + columns * direction.row);
        if (ahead <= 0 || aside * grid_size + ahead >= least) continue;
        least = aside * grid_size + ahead;
        nearest = point;
    }
    return nearest;
}

}  // namespace merel::play
