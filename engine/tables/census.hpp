#pragma once

#include "engine/tables/page_scanner.hpp"

// What one table holds, with the clock at zero.
namespace merel::tables {

struct LongestWin {
    int plies = 0;  // to the next mill or the end; 0 if nothing is won
    Position example;
};

struct Census {
    ResultCounts all;       // every arrangement of the stones
    ResultCounts distinct;  // one for each class under the 16 symmetries
    LongestWin longest_listed;
};

[[nodiscard]] constexpr std::uint64_t arrangements(TableId id) {
    return std::uint64_t{choose(point_count, id.mover)} * choose(point_count - id.mover, id.opponent);
}

// Reads every page. The answer is the same for any number of threads. Throws TableError.
[[nodiscard]] Census take_census(const TableFile& file, int threads);

}  // namespace merel::tables
