#pragma once

#include <cstddef>
#include <optional>

#include "engine/rules/game.hpp"

namespace merel {

inline void take_back_to(Game& game, std::size_t turns) {
    while (game.moves().size() > turns) game.undo();
}

// Walks through a game, and holds each position as the analysis must see it, with the past that bears on it. Where the
// game runs past a draw, the counts for a draw start again, so that every turn gets advice.
class Replay {
public:
    // `whole` must outlive this.
    explicit Replay(const Game& whole) : whole_(whole), recent_(whole) { take_back_to(recent_, 0); }

    // To the position after so many turns. It cannot go back.
    void advance_to(std::size_t index);
    // If the position is a draw, plays on from it all the same.
    void pass_draw();

    // It ends at the position. Whoever plays a turn in it must take that back: a copy for each turn would be quadratic.
    [[nodiscard]] Game& game() { return recent_; }
    // With the game's own clock.
    [[nodiscard]] const Setup& setup() const { return whole_.history()[index_]; }
    // The first, if there was any.
    [[nodiscard]] const std::optional<Draw>& passed_draw() const { return passed_draw_; }

private:
    const Game& whole_;
    std::size_t index_ = 0;
    Game recent_;
    std::optional<Draw> passed_draw_;
};

}  // namespace merel
