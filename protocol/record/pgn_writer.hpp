#pragma once

#include <span>
#include <string>

#include "protocol/record/record.hpp"

namespace merel {

// One game and an empty line, so that games can be appended to a file. RecordReader reads it back whole.
// A result of "*" gives way to final_result().
[[nodiscard]] std::string to_pgn(const Record& record);

// The text in braces, on one line. PGN cannot escape braces in a comment, so they become round brackets.
[[nodiscard]] std::string to_pgn_comment(std::string_view text);

// Turns with their numbers, as in "3... b4 4. d2", that stand in the place of game.moves()[index].
[[nodiscard]] std::string to_variation(const Game& game, std::size_t index, std::span<const Move> moves);

}  // namespace merel
