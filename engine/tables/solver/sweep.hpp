#pragma once

#include <memory>
#include <vector>

#include "engine/rules/movegen.hpp"
#include "engine/tables/format.hpp"
#include "engine/tables/solver/plan.hpp"
#include "engine/tables/solver/work_table.hpp"

namespace merel::tables {

// One step backwards: gives entries of `target` the value of their best turn.
struct Sweep {
    WorkTable* target = nullptr;
    // Where turns without a mill lead; if null, they all draw. With both hands empty, it is told what changed.
    WorkTable* quiet = nullptr;
    // What each mill is worth, from fill_mill_table(); if null, they all win.
    const WorkTable* mills = nullptr;
    // Only the first sweep of a table looks at mills. Later ones visit just the blocks near a stirred one.
    bool first = true;
    Gait gait = Gait::sliding;
    int limit = 0;  // a result that needs more plies is a draw; 0 for none
    int horizon = max_horizon;
    Metric metric = Metric::mill;
    // A distance does not show what the mills are worth, so later sweeps read that from a table of its own. A first
    // sweep with `only_mills` writes it: the worth of each entry's best mill, or zero.
    const WorkTable* best_mills = nullptr;
    bool only_mills = false;
};

class Sweeper {
public:
    Sweeper(int threads, Kernel kernel);
    ~Sweeper();
    Sweeper(const Sweeper&) = delete;
    Sweeper& operator=(const Sweeper&) = delete;

    // Whether any entry changed.
    bool run(const Sweep& sweep);

private:
    class RowSweeper;
    std::vector<std::unique_ptr<RowSweeper>> workers_;
};

}  // namespace merel::tables
