#pragma once

#include <memory>
#include <vector>

#include "engine/rules/movegen.hpp"
#include "engine/tables/format.hpp"
#include "engine/tables/solver/ring_plans.hpp"
#include "engine/tables/solver/work_table.hpp"

namespace merel::tables {

class BarredMills;

// One step backwards: gives entries of `target` the value of their best turn.
struct Sweep {
    WorkTable* target = nullptr;
    // Where turns without a mill lead; if null, they all draw. After slides, it is told what changed.
    WorkTable* quiet = nullptr;
    // What each mill is worth, from fill_mill_table(); if null, they all win.
    const WorkTable* mills = nullptr;
    // Only the first sweep of a table looks at mills. Later ones visit just the blocks near a stirred one.
    bool first = true;
    Gait gait = Gait::sliding;
    int limit = 0;  // a result that needs more plies is a draw; 0 for none
    int horizon = max_horizon;
    Metric metric = Metric::mill;
    // An entry's code does not show what its mills are worth if it is a distance, nor what its placements are. Later
    // sweeps then read the worth of the best such exit from a table of its own; zero stands for none.
    const WorkTable* best_exits = nullptr;
    // A first sweep writes that table instead of codes: for its mills and placements, and for what `best_exits` holds.
    bool only_exits = false;
    // Where the placements of a table with slides lead, unless they are conversions. Only long results look at it.
    const WorkTable* placed = nullptr;
    // As `mills`, for those that take two stones.
    const WorkTable* double_mills = nullptr;
    // Only for the odd entries.
    Rules rules{};
    const BarredMills* barred = nullptr;  // if some of the mills are marked
    // For a bound: the mover closes no mill.
    bool forgoes_mills = false;
    // A table with equal sides is its own other. `quiet` is then a copy, which a later sweep keeps up to date.
    bool quiet_is_copy = false;
};

class Sweeper {
public:
    // The book must be for the game of the tables, and outlive this.
    Sweeper(int threads, Kernel kernel, const PlanBook& book);
    ~Sweeper();
    Sweeper(const Sweeper&) = delete;
    Sweeper& operator=(const Sweeper&) = delete;

    // Whether any entry changed.
    bool run(const Sweep& sweep);
    // Before the sweeps from `best_exits`: what is won by an exit, and draws for the rest.
    void start_from_exits(const Sweep& sweep);

private:
    class RowSweeper;
    std::vector<std::unique_ptr<RowSweeper>> workers_;
};

}  // namespace merel::tables
