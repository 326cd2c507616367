#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>

#include "engine/analysis/puzzle.hpp"
#include "protocol/explain/advice.hpp"
#include "protocol/record/record.hpp"
#include "protocol/text/result.hpp"

// Puzzles as PGN, a game for each: see docs/puzzles.md.
namespace merel {

inline constexpr std::array<std::string_view, 3> difficulty_names{"easy", "medium", "hard"};

struct PuzzleRecord {
    Puzzle puzzle;
    Colours colours;
    std::string source;  // the game that it comes from, if any
    std::string explanation = solution_text(puzzle, colours);
};

// `number` is its place in the file, from 1.
[[nodiscard]] std::string to_pgn(const PuzzleRecord& written, std::size_t number);

[[nodiscard]] inline bool is_puzzle(const Record& record) { return !record.tag("Puzzle").empty(); }
Result<PuzzleRecord> puzzle_in(const Record& record);

}  // namespace merel
