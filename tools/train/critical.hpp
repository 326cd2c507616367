#pragma once

#include <ostream>
#include <span>
#include <vector>

#include "engine/tables/tablebase.hpp"

namespace merel::train {

// A position from a game, where at most half the turns keep the exact result and level hard, three plies deep, picks
// none of them.
struct CriticalPosition {
    Setup setup;
    Verdict verdict;
    std::vector<Move> good;
};

// Only those from `first_ply` of the game on. Throws if a table is missing.
[[nodiscard]] std::vector<CriticalPosition> find_critical_positions(const Tablebase& tables, std::uint64_t seed,
                                                                    std::size_t wanted, int first_ply = 0);

// As `merel accuracy` reads them.
void write_critical_positions(std::ostream& out, std::span<const CriticalPosition> positions, const Rules& rules);

}  // namespace merel::train
