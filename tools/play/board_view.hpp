#pragma once

#include <optional>

#include "tools/play/canvas.hpp"
#include "tools/play/play_session.hpp"

// The hands and the board as characters, and where each point lies among them.
namespace merel::play {

// What the terminal can show.
struct Look {
    bool unicode = false;
    bool colour = false;
};

struct BoardView {
    static constexpr int least_rows = 16;
    static constexpr int columns = 47;

    Spot corner;
    Look look;
    int rim = 0;  // rows of bare board above and below the lines

    [[nodiscard]] int rows() const { return least_rows + 2 * rim; }
    // `cursor` and `hint` may be none.
    void draw(Canvas& canvas, const PlaySession& session, Point cursor, Move hint) const;
    [[nodiscard]] Spot spot_of(Point point) const;
    // The point at or beside a click.
    [[nodiscard]] std::optional<Point> point_near(Spot spot) const;
};

// Where a cursor key leads: the nearest point that way, straight ahead if there is one. `from` at the edge.
[[nodiscard]] Point next_point(Point from, Spot direction);

}  // namespace merel::play
