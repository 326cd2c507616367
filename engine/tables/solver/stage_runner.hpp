#pragma once

#include <memory>

#include "engine/tables/solver/kept_tables.hpp"
#include "engine/tables/solver/mill_values.hpp"

namespace merel::tables {

// Solves and writes the tables of one stage after another, in memory that it takes once.
class StageRunner {
public:
    static constexpr int work_tables = 4;

    // In entries: the size of each work table.
    [[nodiscard]] static std::uint32_t largest_table(const std::vector<Stage>& stages, const Rules& rules);

    // `stages` are all that it will be given.
    StageRunner(const SolveOptions& options, OutputFolder& folder, const std::vector<Stage>& stages,
                const OnSolveProgress& on_progress);

    void run(const Stage& stage);

private:
    [[nodiscard]] TableName name_of(TableId id) const { return {id, options_.rules, metric_}; }
    void report(TableId id, double effort_under_way) const;

    [[nodiscard]] Sweep sweep_of(WorkTable& table, Gait gait) const;
    void first_sweep(Sweep sweep);
    Sweep sweep_exits(WorkTable& exits, TableId id, KeptTables& kept);
    std::array<Sweep, 2> begin_endings(TableId id);
    std::array<Sweep, 2> begin_from_exits(TableId id, KeptTables& kept);
    void solve_cycle(TableId id, KeptTables& kept);
    void solve_placing(WorkTable& table, TableId id, WorkTable& later);
    void solve_placing(const Stage& stage, const std::vector<TableId>& tables, WorkTable& ending);
    void write(const Stage& stage, const WorkTable& table);

    const SolveOptions& options_;
    OutputFolder& folder_;
    const OnSolveProgress& on_progress_;
    Metric metric_ = Metric::mill;  // of the stage under way
    std::unique_ptr<const PlanBook> book_;
    Sweeper sweeper_;
    MillValues mill_values_;
    std::unique_ptr<WorkTable> ending_;
    std::unique_ptr<WorkTable> reverse_;
    std::unique_ptr<WorkTable> spare_;
    std::unique_ptr<WorkTable> mills_;
    double total_effort_ = 0;
    double effort_done_ = 0;
};

}  // namespace merel::tables
