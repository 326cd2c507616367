#pragma once

#include <set>
#include <string>
#include <utility>
#include <vector>

#include "protocol/explain/puzzle_record.hpp"
#include "protocol/explain/review.hpp"

namespace merel::puzzles {

// Finds the positions in which a player missed the one solution.
class MistakeCollector {
public:
    // `player` is a name in any letter case. Empty, it means everyone but the computer of `merel play`.
    MistakeCollector(const PuzzleSelection& selection, Analyser& analyser, std::string player)
        : selection_(selection), analyser_(analyser), player_(std::move(player)) {}

    // Whether the game needs analysing. Another thread may call this, and only this, while puzzles_of() runs.
    [[nodiscard]] bool concerns(const Record& record) const;
    // Those that the selection admits, and that no earlier game has had.
    [[nodiscard]] std::vector<PuzzleRecord> puzzles_of(const Review& review);

    [[nodiscard]] std::size_t mistakes() const { return mistakes_; }

private:
    [[nodiscard]] bool is_wanted(const Record& record, Side side) const;

    PuzzleSelection selection_;
    Analyser& analyser_;
    std::string player_;
    std::set<std::pair<Variant, Key>> seen_;
    std::size_t mistakes_ = 0;
};

}  // namespace merel::puzzles
