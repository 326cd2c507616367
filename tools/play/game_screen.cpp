#include "tools/play/game_screen.hpp"

#include <fmt/format.h>

#include "protocol/notation/notation.hpp"
#include "protocol/record/record.hpp"
#include "tools/cli/manual.hpp"

namespace merel::play {
namespace {

constexpr int margin = 1;
constexpr int message_rows = 3;
constexpr int panel_column = margin + BoardView::columns + 2;
constexpr int least_panel_width = 28;
constexpr int widest_text = 78;
constexpr int listed_moves = 8;
constexpr std::size_t longest_input = 1024;

constexpr int button_width(std::string_view label) { return static_cast<int>(label.size()) + 2; }

int text_width(const Canvas& canvas) { return std::min(canvas.columns() - 2 * margin, widest_text); }

// "12. d6-d5     f4-g4xa1", for each of the latest moves.
std::vector<std::string> move_rows(const Game& game) {
    const auto number_of = [&](std::size_t index) { return move_number(game, index); };
    const std::size_t turns = game.moves().size();
    std::size_t first = turns - 1;
    while (first > 0 && number_of(first - 1) + listed_moves > number_of(turns - 1)) --first;
    std::vector<std::string> rows;
    for (std::size_t index = first; index < turns; ++index) {
        const bool opens = game.history()[index].position.side() == Side::white;
        if (opens || index == 0) rows.push_back(fmt::format("{:3}. {}", number_of(index), opens ? "" : "...       "));
        rows.back() += fmt::format("{:10}", to_text(game.moves()[index]));
    }
    return rows;
}

}  // namespace

std::optional<Spot> GameScreen::draw(Canvas& canvas) {
    // Spare rows go first to the board's rim, then to a gap under the title.
    const int spare = canvas.rows() - least_size.row;
    board_.rim = spare >= 2 ? 1 : 0;
    board_.corner = {spare > 2 * board_.rim ? 2 : 1, margin};
    input_row_ = board_.corner.row + board_.rows() + message_rows;
    if (!response_.page.empty()) {
        draw_page(canvas);
        return std::nullopt;
    }
    const PlaySession& session = controller_.session();
    // A newcomer just presses Enter, and with diagonals d6 would lose.
    if (const Variant variant = session.game().rules().variant; std::exchange(variant_, variant) != variant) {
        cursor_ = parse_point(has_diagonals(variant) ? "b6" : "d6").value_or(Point{});
    }
    draw_title(canvas);
    board_.draw(canvas, session, session.is_over() || button_ ? Point::none : cursor_, controller_.hint());
    draw_panel(canvas);
    draw_messages(canvas);
    draw_buttons(canvas);
    return draw_input(canvas);
}

void GameScreen::draw_title(Canvas& canvas) const {
    const PlaySession& session = controller_.session();
    const Spot spot = canvas.write({0, margin}, title_phrase(session.game().rules()), Ink::strong);
    const Side host = session.players().host;
    if (session.wins_of(host) + session.wins_of(other(host)) == 0) return;
    canvas.write(spot, fmt::format("   {} {} : {} {}", session.players().name_of(host), session.wins_of(host),
                                   session.wins_of(other(host)), session.players().name_of(other(host))));
}

void GameScreen::draw_panel(Canvas& canvas) const {
    const int width = std::min(canvas.columns() - panel_column - margin, 40);
    if (width < least_panel_width) return;
    const Game& game = controller_.session().game();
    Spot spot{board_.corner.row, panel_column};
    const auto write_row = [&](const std::string& text, Ink ink) {
        canvas.write(spot, text, ink);
        ++spot.row;
    };
    if (game.moves().size() < 2) {
        write_row("To choose a point:", Ink::text);
        for (const char* way : {"- click it, or", "- arrow keys and Enter, or", "- type its name, like d6"}) {
            write_row(way, Ink::text);
        }
        write_row("", Ink::text);
        write_row("Tab reaches the buttons.", Ink::text);
    } else {
        const Colours& colours = controller_.session().colours();
        write_row(fmt::format("     {:10}{}", colours.first, colours.second), Ink::faint);
        for (const std::string& row : move_rows(game)) write_row(row, Ink::text);
    }
    if (controller_.session().is_over() || controller_.session().is_puzzle()) return;
    spot.row = board_.corner.row + listed_moves + 3;
    for (const std::string& row : wrap("Tip: " + tip_phrase(game), width)) write_row(row, Ink::faint);
}

void GameScreen::draw_messages(Canvas& canvas) const {
    const PlaySession& session = controller_.session();
    std::vector<std::pair<std::string, Ink>> rows;
    const auto add = [&](const std::string& sentence, Ink ink) {
        if (sentence.empty()) return;
        for (std::string& row : wrap(sentence, text_width(canvas))) rows.emplace_back(std::move(row), ink);
    };
    if (!session.must_take() && !session.resigned()) add(last_turn_phrase(session), Ink::text);
    add(session.is_over() ? ending_phrase(session) : warning_phrase(session), session.is_over()     ? Ink::advice
                                                                              : session.is_puzzle() ? Ink::strong
                                                                                                    : Ink::alert);
    const std::ptrdiff_t response_row = std::ssize(rows);
    add(response_.text, response_.kind == Response::Kind::refused ? Ink::alert : Ink::advice);

    // The latest matter most. A long one may cover the letters under the board.
    const int shown = std::min(static_cast<int>(rows.size()), message_rows + 1);
    // Of one that is longer still, the start.
    const auto first = rows.begin() + std::min(std::ssize(rows) - shown, response_row);
    Spot spot{input_row_ - shown, margin};
    for (auto row = first; row != first + shown; ++row, ++spot.row) {
        canvas.write(spot, fmt::format("{:{}}", row->first, BoardView::columns), row->second);
    }
}

Spot GameScreen::draw_input(Canvas& canvas) const {
    const Spot start = canvas.write({input_row_, margin}, prompt_phrase(controller_.session()) + " > ", Ink::strong);
    const auto room = static_cast<std::size_t>(std::max(canvas.columns() - start.column - 1, 1));
    const Spot caret = canvas.write(start, typed_.substr(typed_.size() - std::min(typed_.size(), room)));
    const std::string_view command = controller_.completion(typed_);
    if (command.starts_with(to_lower(typed_)) && !command.empty()) {
        canvas.write(caret, std::string{command.substr(typed_.size())} + "  (Enter)", Ink::faint);
    }
    return caret;
}

std::vector<std::string_view> GameScreen::buttons() const {
    const PlaySession& session = controller_.session();
    if (session.is_puzzle()) return {"Hint", "Solution", "Next", "Rules", "Help", "Quit"};
    if (session.is_over()) return {"Review", "Undo", "Rules", "Help", "Save", "Rematch", "New", "Quit"};
    return {"Hint", "Undo", "Rules", "Help", "Save", "Resign", "New", "Quit"};
}

void GameScreen::draw_buttons(Canvas& canvas) const {
    Spot spot{input_row_ + 1, margin};
    int index = 0;
    for (const std::string_view label : buttons()) {
        canvas.write(spot, fmt::format("[{}]", label));
        if (button_ == index++) canvas.fill(spot, 1, button_width(label), Paper::focus);
        spot.column += button_width(label) + 1;
    }
}

void GameScreen::draw_page(Canvas& canvas) {
    std::vector<std::pair<std::string, Ink>> rows;
    for (const std::string& paragraph : response_.page) {
        const Ink ink = rows.empty() ? Ink::strong : Ink::text;
        for (std::string& row : wrap(paragraph, text_width(canvas))) rows.emplace_back(std::move(row), ink);
    }
    Spot spot{1, margin};
    std::size_t next = page_start_;
    for (; next < rows.size() && spot.row < canvas.rows() - 1; ++next, ++spot.row) {
        canvas.write(spot, rows[next].first, rows[next].second);
    }
    page_rest_ = next < rows.size() ? next : 0;
    canvas.write({std::min(spot.row + 1, canvas.rows() - 1), margin},
                 page_rest_ > 0 ? "Press Space for more, or Esc to go back." : "Press a key to go back to the game.",
                 Ink::faint);
}

Response::Kind GameScreen::handle(const Event& event) {
    using Input = Event::Kind;
    if (response_.kind == Response::Kind::new_game) response_ = {};
    if (event.kind == Input::redraw) return response_.kind;
    if (!response_.page.empty()) {
        if (event.kind == Input::release) return response_.kind;
        const bool goes_on = event.kind == Input::character ? event.character == ' ' : event.kind != Input::escape;
        page_start_ = goes_on ? page_rest_ : 0;
        if (page_start_ == 0) response_ = {};
        // Whoever starts to type has read the page, and should not lose the first letter.
        if (event.kind != Input::character || event.character == ' ') return response_.kind;
    }
    const int button_count = static_cast<int>(buttons().size());
    switch (event.kind) {
        case Input::character: type(event.character); break;
        case Input::backspace: erase_character(); break;
        case Input::enter: confirm(); break;
        case Input::press: press(event.spot); break;
        case Input::release: release(event.spot); break;
        case Input::tab: button_ = (button_.value_or(-1) + 1) % button_count; break;
        case Input::back_tab: button_ = (button_.value_or(0) + button_count - 1) % button_count; break;
        case Input::arrow:
            if (button_ && event.spot.row == 0) {
                button_ = (*button_ + button_count + event.spot.column) % button_count;
            } else if (!std::exchange(button_, std::nullopt)) {
                cursor_ = next_point(cursor_, event.spot);
            }
            break;
        case Input::escape:
            if (typed_.empty() && !button_) controller_.drop_draft();
            typed_.clear();
            button_.reset();
            response_ = {};
            break;
        default: break;
    }
    return response_.kind;
}

void GameScreen::type(char character) {
    if (character == ' ' && typed_.empty()) return confirm();
    button_.reset();
    if (typed_.size() < longest_input) typed_.push_back(character);
    follow_typing();
}

void GameScreen::erase_character() {
    while (!typed_.empty() && continues_character(typed_.back())) typed_.pop_back();
    if (!typed_.empty()) typed_.pop_back();
    follow_typing();
}

// The cursor goes to each point as it is named, which teaches the names.
void GameScreen::follow_typing() {
    if (typed_.size() >= 2) cursor_ = parse_point(typed_.substr(typed_.size() - 2)).value_or(cursor_);
}

void GameScreen::confirm() {
    if (!typed_.empty()) {
        response_ = controller_.execute(std::exchange(typed_, {}));
    } else if (const std::optional<int> pressed = std::exchange(button_, std::nullopt)) {
        response_ = controller_.execute(buttons()[*pressed]);
    } else {
        response_ = controller_.choose(cursor_);
    }
}

void GameScreen::press(Spot spot) {
    button_.reset();
    if (const std::optional<Point> point = board_.point_near(spot)) {
        typed_.clear();
        cursor_ = *point;
        response_ = controller_.choose(*point);
    }
    if (spot.row != input_row_ + 1) return;
    int column = margin;
    for (const std::string_view label : buttons()) {
        if (spot.column >= column && spot.column < column + button_width(label)) response_ = controller_.execute(label);
        column += button_width(label) + 1;
    }
}

// The end of a drag: the press chose the stone under the cursor.
void GameScreen::release(Spot spot) {
    const PlaySession& session = controller_.session();
    const std::optional<Point> point = board_.point_near(spot);
    if (point && *point != cursor_ && session.draft().from == cursor_ && !session.must_take()) press(spot);
}

}  // namespace merel::play
