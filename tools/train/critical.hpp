#pragma once

#include <cstdint>
#include <ostream>

#include "engine/tables/tablebase.hpp"

namespace merel::train {

// Writes positions for `merel accuracy`: from games, where at most half the turns keep the exact result and level hard,
// three plies deep, picks none of them. They are for judging changes to the search. Throws if a table is missing.
void write_critical_positions(std::ostream& out, const Tablebase& tables, std::uint64_t seed, std::size_t wanted);

}  // namespace merel::train
