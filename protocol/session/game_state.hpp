#pragma once

#include <vector>

#include "protocol/notation/notation.hpp"

namespace merel {

// What `position` sets up.
struct GameState {
    Game game;
    // Where a capture is a move of its own: the step that has closed a mill. It is not yet part of `game`.
    Move pending;
};

// Reads what follows the word `position`. Turns may go on past a draw, as a front-end's draws may differ from ours.
Result<GameState> parse_game_state(Words words, const Rules& rules, bool split_captures);

// Plays the turn, or the half of one, at the front of `words`, and drops it there. `words` must not be empty.
[[nodiscard]] std::optional<Error> play_turn(Words& words, GameState& state, bool split_captures);

// The same board under other rules. The clock is counted again, and history before a turn that they forbid is dropped.
// Another variant starts a new game.
[[nodiscard]] GameState with_rules(const GameState& state, const Rules& rules);

// The legal turns that a word names. With split captures that may be several: a step stands for all its captures.
Result<std::vector<Move>> parse_candidates(Words words, const GameState& state, bool split_captures);

}  // namespace merel
