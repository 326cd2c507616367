#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "engine/tables/format.hpp"

namespace merel::tables {

// Turns without a mill keep both players' totals, so the tables of one pair of totals are solved together:
// first the two with empty hands, which lead to each other, and from each of those the placing tables ply by ply.
// With early slides, the placing tables too come in pairs that lead to each other, one for each pair of hands.
struct Stage {
    TableId ending;  // the side with fewer stones is to move
    // Each starts at the last placement and goes back.
    std::vector<TableId> before_ending;
    std::vector<TableId> before_reverse;

    std::vector<TableId> written;
    std::vector<TableId> removed;  // inessential tables that no later stage needs
    Metric metric = Metric::mill;
    // One table of each such pair, after the pairs that its placements lead to.
    std::vector<TableId> cycles;

    [[nodiscard]] std::vector<TableId> solved() const;
};

// What remains to be done, in order. `max_stones` leaves out all but the endings of up to so many.
[[nodiscard]] std::vector<Stage> schedule(std::optional<int> max_stones, bool keep_all,
                                          const std::function<bool(TableId)>& is_written, const Rules& rules);

}  // namespace merel::tables
