#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "engine/analysis/analyser.hpp"

namespace merel {

enum class Difficulty : std::uint8_t { easy, medium, hard };

// A position in which one turn alone wins, or one alone draws while the others lose.
struct Puzzle {
    Game game;  // the rules and the position, without turns
    Verdict goal = Verdict::win;
    Difficulty difficulty = Difficulty::easy;
    bool exact = true;          // proven, and not judged by a search
    std::vector<Move> line;     // the solution, and what follows it
    std::optional<Hint> merit;  // of the solution; not in a puzzle that was read from a file
};

// Which puzzles are wanted.
struct PuzzleSelection {
    std::size_t count = 10;
    std::uint64_t seed = 1;
    std::optional<Difficulty> difficulty;
    std::optional<Verdict> goal;
    int most_stones = point_count;  // of a puzzle from the tables

    [[nodiscard]] bool admits(const Puzzle& puzzle) const {
        return difficulty.value_or(puzzle.difficulty) == puzzle.difficulty && goal.value_or(puzzle.goal) == puzzle.goal;
    }
};

// None unless the position, with no past, has exactly one solution.
[[nodiscard]] std::optional<Puzzle> make_puzzle(const Rules& rules, const Setup& setup, Analyser& analyser);

// The puzzle in a turn of a game. None unless its position has one solution, and another turn was played.
[[nodiscard]] std::optional<Puzzle> puzzle_from_turn(const Rules& rules, const Finding& turn, Analyser& analyser);

// Random solved endings, the easiest first; no two are mirror images. Fewer than were asked for if such puzzles are
// too rare, or once control->stop is set. `on_found` sees each as it is found.
[[nodiscard]] std::vector<Puzzle> puzzles_from_tables(const PuzzleSelection& selection, const Rules& rules,
                                                      tables::TablebaseCache& tables,
                                                      const std::function<void(const Puzzle&)>& on_found = {},
                                                      const SearchControl* control = nullptr);

}  // namespace merel
