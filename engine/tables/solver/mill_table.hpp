#pragma once

#include "engine/tables/solver/mill_rows.hpp"
#include "engine/tables/solver/ring_plans.hpp"

namespace merel::tables {

// Fills `mills`, for positions where a mill has just been closed and its stone is yet to be taken, with the best over
// the stones that it may take. Those captures lead to `smaller`. Where it may take none, the code is 0.
void fill_mill_table(WorkTable& mills, const MillRows& smaller, TakeFromMills rule, int threads, Kernel kernel,
                     const PlanBook& book);

}  // namespace merel::tables
