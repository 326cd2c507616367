#pragma once

#include <vector>

#include "engine/tables/format.hpp"
#include "engine/tables/solver/work_table.hpp"

namespace merel::tables {

// A file's bytes, in pieces to be written one after another.
using FileImage = std::vector<std::vector<std::uint8_t>>;

// The same bytes whatever the number of threads. Quick results must lie short of the table's horizon.
[[nodiscard]] FileImage pack_table(const WorkTable& table, const Rules& rules, Quick quick, int threads);
[[nodiscard]] FileImage pack_table(const WorkTable& table, const Rules& rules, Quick quick, int threads,
                                   int zstd_level);
[[nodiscard]] FileImage pack_distances(const WorkTable& table, const Rules& rules, int threads);

}  // namespace merel::tables
