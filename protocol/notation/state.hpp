#pragma once

#include <optional>
#include <span>
#include <string>

#include "engine/rules/game.hpp"

namespace merel {

// All that a front-end draws, as one line of JSON without its end. docs/protocol.md lists the fields.
[[nodiscard]] std::string to_state_json(const Game& game);
// The same with another outcome than that of the current position, such as a draw that the game has run past.
[[nodiscard]] std::string to_state_json(const Game& game, const std::optional<Outcome>& outcome);

// A JSON list with the points of each line.
[[nodiscard]] std::string to_lines_json(std::span<const Bitboard> lines);

}  // namespace merel
