#pragma once

#include "engine/tables/solver/ring_plans.hpp"
#include "engine/tables/solver/work_table.hpp"
#include "engine/tables/table_file.hpp"

namespace merel::tables {

// Fills `mills`, for positions where a mill has just been closed and its stone is yet to be taken, with the best over
// the stones that it may take. Those captures lead to `smaller`.
void fill_mill_table(WorkTable& mills, const TableFile& smaller, int threads, Kernel kernel, const PlanBook& book);

}  // namespace merel::tables
