#include "engine/tables/solver/stage_runner.hpp"

#include <cmath>
#include <utility>

#include "engine/tables/solver/long_results.hpp"
#include "engine/tables/solver/mill_table.hpp"
#include "engine/tables/storage_policy.hpp"

namespace merel::tables {
namespace {

// In rough proportion to the time that a table takes. Lopsided endings are decided in few sweeps.
double effort(TableId id, Metric metric) {
    const double sweeps = id.is_placing() ? 1 : std::abs(id.mover - id.opponent) > 3 ? 2 : 4;
    return sweeps * TableIndex{id}.size() * (metric == Metric::end ? 2 : 1);
}

void stir_all(WorkTable& table) {
    for (std::atomic<bool>& flag : table.stirred) flag.store(true, std::memory_order_relaxed);
}

}  // namespace

std::uint32_t StageRunner::largest_table(const std::vector<Stage>& stages) {
    std::uint32_t largest = 0;
    for (const Stage& stage : stages) {
        for (const TableId id : stage.solved()) largest = std::max(largest, TableIndex{id}.size());
    }
    return largest;
}

StageRunner::StageRunner(const SolveOptions& options, OutputFolder& folder, const std::vector<Stage>& stages,
                         const OnSolveProgress& on_progress)
    : options_(options), folder_(folder), on_progress_(on_progress), sweeper_(options.threads, options.kernel) {
    for (auto* table : {&ending_, &reverse_, &spare_, &mills_})
        *table = std::make_unique<WorkTable>(largest_table(stages));
    for (const Stage& stage : stages) {
        for (const TableId id : stage.solved()) total_effort_ += effort(id, stage.metric);
    }
}

void StageRunner::run(const Stage& stage) {
    metric_ = stage.metric;
    solve_endings(stage.ending);
    write(stage, *ending_);
    if (reverse_->id() != ending_->id()) write(stage, *reverse_);
    solve_placing(stage, stage.before_ending, *ending_);
    solve_placing(stage, stage.before_reverse, *reverse_);
    folder_.finish_writing();
    for (const TableId id : stage.removed) std::filesystem::remove(options_.folder / name_of(id).file_name());
}

void StageRunner::report(TableId id, double effort_under_way) const {
    if (on_progress_) on_progress_(id, std::min(1.0, (effort_done_ + effort_under_way) / total_effort_));
}

// Returns the sweep to repeat, if the table is to be revised.
Sweep StageRunner::first_sweep(WorkTable& table, TableId id, WorkTable* quiet, bool only_mills) {
    const Rules rules = name_of(id).rules;
    table.reset(id);
    Sweep sweep{.target = &table,
                .quiet = quiet,
                .gait = gait_of(id.mover, id.mover_hand(), rules),
                .limit = rules.resets_clock(false, id.is_placing()) ? 0 : rules.no_mill_limit,
                .horizon = metric_ == Metric::mill ? options_.horizon : most_distance_turns,
                .metric = metric_,
                .only_mills = only_mills};
    if (id.after_mill().exists()) {
        const TableName smaller = name_of(id.after_mill());
        const TableFile file{options_.folder / smaller.file_name(), smaller};
        fill_mill_table(*mills_, file, options_.threads, options_.kernel);
        sweep.mills = mills_.get();
    }
    sweeper_.run(sweep);
    sweep.first = sweep.only_mills = false;
    sweep.mills = nullptr;
    return sweep;
}

std::array<Sweep, 2> StageRunner::begin_endings(TableId id) {
    return {first_sweep(*ending_, id, nullptr), first_sweep(*reverse_, id.after_quiet(), ending_.get())};
}

// Both tables start as all draws, beside two that hold the worth of their mills.
std::array<Sweep, 2> StageRunner::begin_ending_distances(TableId id) {
    const auto begin = [&](Sweep sweep, WorkTable& table) {
        sweep.best_mills = std::exchange(sweep.target, &table);
        table.reset(sweep.best_mills->id());
        std::fill_n(table.codes(), table.index().size(), open_draw);
        return sweep;
    };
    const Sweep ending = first_sweep(*spare_, id, nullptr, true);
    const Sweep reverse = id == id.after_quiet() ? ending : first_sweep(*reverse_, id.after_quiet(), nullptr, true);
    std::swap(reverse_, mills_);
    std::array sweeps{begin(ending, *ending_), begin(reverse, *reverse_)};
    sweeps[1].quiet = ending_.get();
    stir_all(*reverse_);
    sweeper_.run(sweeps[1]);
    return sweeps;
}

// Each is swept from the other until nothing changes. A table with equal sides is its own other, in a second copy.
void StageRunner::solve_endings(TableId id) {
    const double both = effort(id, metric_) + effort(id.after_quiet(), metric_);
    report(id, 0);
    std::array sweeps = metric_ == Metric::mill ? begin_endings(id) : begin_ending_distances(id);
    sweeps[0].quiet = reverse_.get();
    stir_all(*ending_);
    for (int round = 0; sweeper_.run(sweeps[round % 2]); ++round) report(id, both * (1 - std::pow(0.93, round + 3)));
    if (metric_ == Metric::mill) resolve_long_results({sweeps[0], sweeps[1]}, options_.rules);
    effort_done_ += both;
}

void StageRunner::solve_placing(const Stage& stage, const std::vector<TableId>& tables, WorkTable& ending) {
    WorkTable* later = &ending;
    WorkTable* earlier = spare_.get();
    for (const TableId id : tables) {
        const Sweep sweep = first_sweep(*earlier, id, later);
        if (metric_ == Metric::mill) resolve_long_results({sweep}, options_.rules);
        write(stage, *earlier);
        std::swap(earlier, later);
        effort_done_ += effort(id, metric_);
        report(id, 0);
    }
}

void StageRunner::write(const Stage& stage, const WorkTable& table) {
    if (std::ranges::count(stage.written, table.id()) == 0) return;
    Quick quick = quick_plies(table.id());
    quick.win = std::min<int>(quick.win, options_.horizon - 1);
    quick.loss = std::min<int>(quick.loss, options_.horizon - 1);
    folder_.write(name_of(table.id()).file_name(),
                  metric_ == Metric::mill
                      ? pack_table(table, options_.rules, quick, options_.threads, options_.zstd_level)
                      : pack_distances(table, options_.rules, options_.threads));
}

}  // namespace merel::tables
