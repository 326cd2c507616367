#pragma once

#include <functional>
#include <span>

#include "engine/tables/solver/work_table.hpp"
#include "engine/tables/table_file.hpp"

// A solved table, row by row, as what a mill that leads to each entry is worth.
namespace merel::tables {

// Spare blocks may come out as anything.
using ReadRow = std::function<void(const Row& row, std::span<Code> codes)>;

struct MillRows {
    TableId id;
    std::function<ReadRow()> make_reader;  // one for each thread
};

// A loss that may take more plies than `slowest_loss` is read as a draw. The file must outlive the rows.
[[nodiscard]] MillRows rows_of(const TableFile& file, int slowest_loss = no_limit);
// Its codes as they are.
[[nodiscard]] MillRows rows_of(const WorkTable& table);
// Of a table that does not exist, as its mover has lost.
[[nodiscard]] MillRows lost_rows(TableId id);
// The first, and the second where that has no turn at all.
[[nodiscard]] MillRows either_rows(const MillRows& first, const MillRows& second);

void load_rows(WorkTable& table, const MillRows& rows, int threads);

}  // namespace merel::tables
