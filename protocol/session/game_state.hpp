#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "protocol/notation/notation.hpp"
#include "protocol/record/record.hpp"

namespace merel {

// What `position` sets up.
struct GameState {
    Game game;
    // Where a capture is a move of its own: the step that has closed a mill, and the first capture of two. It is not
    // yet part of `game`.
    Move pending;
    std::shared_ptr<const Record> source{};  // the record that the game was read from, if any
};

// Reads what follows the word `position`. Turns may go on past a draw, as a front-end's draws may differ from ours.
Result<GameState> parse_game_state(Words words, const Rules& rules, bool split_captures);

// Reads what follows `position record`. `rules` apply where the record names none. The reader's notices are added to
// `notes`, as whole lines. `checkpoint` is as in SearchControl.
Result<GameState> parse_record_state(std::string_view json, const Rules& rules, std::string& notes,
                                     const std::function<void()>& checkpoint = {});

// The game, with as much of its source's tags, notes and result as still holds after the turns since.
[[nodiscard]] Record to_record(const GameState& state);

// Plays the turn, or the half of one, at the front of `words`, and drops it there. `words` must not be empty.
[[nodiscard]] std::optional<Error> play_turn(Words& words, GameState& state, bool split_captures);

// The same board under other rules. The clock is counted again, and history before a turn that they forbid is dropped.
// Another variant starts a new game.
[[nodiscard]] GameState with_rules(const GameState& state, const Rules& rules);

// The legal turns that a word names. With split captures that may be several: a step stands for all its captures.
Result<std::vector<Move>> parse_candidates(Words words, const GameState& state, bool split_captures);

}  // namespace merel
