#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "engine/eval/score.hpp"
#include "engine/search/limits.hpp"
#include "engine/tables/problem.hpp"

namespace merel {

// One turn at the root and what follows from it.
struct Line {
    Score score = draw_score;
    Wdl wdl;
    bool exact = false;    // the tables vouch for win, draw or loss
    std::vector<Move> pv;  // legal, never empty, and it stops where the game ends
    // By the tables, if this turn wins or loses: the plies to the next mill or the end, itself included. Otherwise 0.
    int plies_to_mill = 0;
    // Likewise to the end, by the distance tables. Unless the score is a mate, the limit may make it longer.
    int least_plies_to_end = 0;
};

struct Report {
    int depth = 0;
    int selective_depth = 0;
    std::uint64_t nodes = 0;
    std::uint64_t table_hits = 0;
    int hash_full = 0;  // in thousandths
    std::chrono::microseconds elapsed{0};
    // Up to MultiPV lines; the first is the turn to play. Empty only when the game is over, however early a stop came.
    std::vector<Line> lines;
    int failed_helpers = 0;  // threads that dropped out with an exception; the result is sound without them
    int plies_to_mill = 0;   // as in a Line, for the position: the first line need not take the quickest way
    // In the last report: why the search had to do without a table that is in the folder, if it had to.
    std::optional<TableProblem> unread_table;

    // Move::is_none() when there is no such turn.
    [[nodiscard]] Move best_move() const { return lines.empty() ? Move{} : lines.front().pv.front(); }
    [[nodiscard]] Move ponder_move() const {
        return lines.empty() || lines.front().pv.size() < 2 ? Move{} : lines.front().pv[1];
    }
    [[nodiscard]] std::uint64_t nodes_per_second() const {
        return elapsed.count() > 0 ? static_cast<std::uint64_t>(1e6 * nodes / elapsed.count()) : 0;
    }
};

using OnReport = std::function<void(const Report&)>;

}  // namespace merel
