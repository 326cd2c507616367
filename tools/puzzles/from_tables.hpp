#pragma once

#include <filesystem>

#include "tools/puzzles/puzzle.hpp"

namespace merel::puzzles {

// Random endings from the tables in `folder`, if any, and the built-in ones; no two are mirror images. They have at
// most `most_stones` in all. Fewer than were asked for if such puzzles are too rare.
// Throws std::runtime_error if no tables hold under these rules.
[[nodiscard]] std::vector<Puzzle> puzzles_from_tables(const Selection& selection, const Rules& rules,
                                                      const std::filesystem::path& folder,
                                                      std::vector<std::string>& table_problems,
                                                      int most_stones = point_count);

}  // namespace merel::puzzles
