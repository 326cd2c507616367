#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "tools/analyse/position_analyser.hpp"

namespace merel::puzzles {

enum class Difficulty : std::uint8_t { easy, medium, hard };
inline constexpr std::array<std::string_view, 3> difficulty_names{"easy", "medium", "hard"};

// A position in which one turn alone wins, or one alone draws while the others lose.
struct Puzzle {
    Game game = Game{};  // the rules and the position, without turns
    Verdict goal = Verdict::win;
    Difficulty difficulty = Difficulty::easy;
    bool exact = true;       // proven, and not judged by a search
    std::vector<Move> line;  // the solution, and what follows it
    std::string source;      // the game that it comes from, if any
};

// Which puzzles are wanted.
struct Selection {
    std::size_t count = 10;
    std::uint64_t seed = 1;
    std::optional<Difficulty> difficulty;
    std::optional<Verdict> goal;

    [[nodiscard]] bool admits(const Puzzle& puzzle) const {
        return difficulty.value_or(puzzle.difficulty) == puzzle.difficulty && goal.value_or(puzzle.goal) == puzzle.goal;
    }
};

// What make_puzzle() needs of its analyser. The second line gets as deep a search as the solution.
inline constexpr analyse::Detail puzzle_detail{.lines = 2, .choices = true};

// None unless the position, with no past, has exactly one solution.
[[nodiscard]] std::optional<Puzzle> make_puzzle(const Rules& rules, const Setup& setup,
                                                analyse::PositionAnalyser& analyser);

// The easiest first, and otherwise as they were.
void sort_by_difficulty(std::vector<Puzzle>& puzzles);

// "White to move and win."
[[nodiscard]] std::string task_text(const Puzzle& puzzle, const analyse::Colours& colours);
// Why the solution is one, in sentences.
[[nodiscard]] std::string solution_text(const Puzzle& puzzle, const analyse::Colours& colours);

}  // namespace merel::puzzles
