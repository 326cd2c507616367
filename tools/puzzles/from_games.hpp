#pragma once

#include <random>
#include <unordered_set>

#include "tools/analyse/pipeline.hpp"
#include "tools/puzzles/puzzle.hpp"

namespace merel::puzzles {

// Keeps the positions in which a player missed the one solution.
class MistakeCollector {
public:
    // `player` is a name in any letter case. Empty, it means everyone but the computer of `merel play`.
    MistakeCollector(const Selection& selection, const analyse::AnalysisSettings& settings, std::string player);

    // Whether the entry needs analysing. Another thread may call this, and only this, while add() runs.
    [[nodiscard]] bool concerns(const Record& record) const;
    void add(const analyse::Review& review);

    [[nodiscard]] std::size_t mistakes() const { return mistakes_; }
    // If there were more than wanted, the seed has chosen among them.
    [[nodiscard]] std::vector<Puzzle> puzzles() const;

private:
    [[nodiscard]] bool is_wanted(const Record& record, Side side) const;

    Selection selection_;
    std::string player_;
    analyse::TableCache tables_;
    analyse::PositionAnalyser analyser_;
    std::mt19937_64 random_;
    std::unordered_set<Key> seen_;
    std::vector<Puzzle> puzzles_;
    std::size_t mistakes_ = 0;
    std::size_t found_ = 0;
};

}  // namespace merel::puzzles
