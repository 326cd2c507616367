#pragma once

#include <cstdint>
#include <ostream>

#include "engine/tables/tablebase.hpp"

namespace merel::train {

// Searches so many positions from games, and writes how well chances() of their scores foretells the exact results,
// and the constants that would do so best. Throws if a table is missing.
void write_calibration(std::ostream& out, const Tablebase& tables, std::uint64_t seed, std::size_t positions);

}  // namespace merel::train
