#pragma once

#include <initializer_list>

#include "engine/tables/solver/sweep.hpp"

namespace merel::tables {

// With no limit a few results lie further off than a code can tell. Sweeps get their verdicts right and leave their
// plies at the horizon; this finds the true plies one position at a time, and applies a limit beyond the horizon.
// Give the finished sweeps of all tables that depend on each other.
void resolve_long_results(std::initializer_list<Sweep> sweeps, const Rules& rules);

}  // namespace merel::tables
