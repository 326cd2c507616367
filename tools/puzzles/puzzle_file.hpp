#pragma once

#include <filesystem>

#include "tools/puzzles/puzzle.hpp"

// Puzzles as PGN, a game for each: see docs/puzzles.md.
namespace merel::puzzles {

[[nodiscard]] std::string to_puzzle_file(const std::vector<Puzzle>& puzzles);

// Whether it is an ordinary file whose first entry is a puzzle.
[[nodiscard]] bool is_puzzle_file(const std::filesystem::path& path);

// All of them, or the first fault with its line. `rules` apply where the file names none.
// Throws std::runtime_error if it cannot be opened.
Result<std::vector<Puzzle>> read_puzzle_file(const std::filesystem::path& path, const Rules& rules,
                                             std::vector<std::string>& notices);

}  // namespace merel::puzzles
