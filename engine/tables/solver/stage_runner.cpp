#include "engine/tables/solver/stage_runner.hpp"

#include <cmath>
#include <utility>

#include "engine/tables/solver/long_results.hpp"
#include "engine/tables/storage_policy.hpp"

namespace merel::tables {
namespace {

// In rough proportion to the time that a table takes. Lopsided ones are decided in few sweeps.
double effort(TableId id, Metric metric) {
    const double sweeps = !id.has_slides() ? 1 : std::abs(id.mover_total() - id.opponent_total()) > 3 ? 2 : 4;
    return sweeps * TableIndex{id}.size() * (metric == Metric::end ? 2 : 1);
}

int most_on_board(const std::vector<Stage>& stages) {
    int most = 0;
    for (const Stage& stage : stages) most = std::max(most, stage.ending.opponent);
    return most;
}

Gait gait_on_board(TableId id, const Rules& rules) {
    return rules.flies(id.mover, id.mover_hand()) ? Gait::flying : Gait::sliding;
}

void stir_all(WorkTable& table) {
    for (std::atomic<bool>& flag : table.stirred) flag.store(true, std::memory_order_relaxed);
}

}  // namespace

std::uint32_t StageRunner::largest_table(const std::vector<Stage>& stages, const Rules& rules) {
    std::uint32_t largest = 0;
    for (const Stage& stage : stages) {
        for (const TableId id : stage.solved()) {
            largest = std::max(largest, TableIndex{id}.size());
            // On a crowded board a table with a stone less is the larger.
            for (const TableId next :
                 MillValues::own_tables(rules) > 0 ? id.after_captures(rules) : std::vector<TableId>{}) {
                largest = std::max({largest, TableIndex{next}.size(), TableIndex{next.after_slide()}.size()});
            }
        }
    }
    return largest;
}

StageRunner::StageRunner(const SolveOptions& options, OutputFolder& folder, const std::vector<Stage>& stages,
                         const OnSolveProgress& on_progress)
    : options_(options),
      folder_(folder),
      on_progress_(on_progress),
      book_(make_plan_book(options.kernel, options.rules, most_on_board(stages))),
      sweeper_(options.threads, options.kernel, *book_),
      mill_values_(options, *book_, sweeper_, largest_table(stages, options.rules)) {
    for (auto* table : {&ending_, &reverse_, &spare_, &mills_})
        *table = std::make_unique<WorkTable>(largest_table(stages, options.rules));
    for (const Stage& stage : stages) {
        for (const TableId id : stage.solved()) total_effort_ += effort(id, stage.metric);
    }
}

void StageRunner::run(const Stage& stage) {
    metric_ = stage.metric;
    KeptTables kept{stage, placements_convert(options_.rules) && metric_ == Metric::mill};
    const auto solve = [&](TableId id) {
        id.has_slides() ? solve_cycle(id, kept) : solve_placing(*ending_, id, kept.find(id.after_placement()));
        const bool has_reverse = id.has_slides() && id.after_slide() != id;
        for (const WorkTable* table : {ending_.get(), has_reverse ? reverse_.get() : nullptr}) {
            if (table == nullptr) continue;
            kept.release_for(table->id());
            kept.offer(*table);
            write(stage, *table);
        }
    };
    solve(stage.ending);
    solve_placing(stage, stage.before_ending, *ending_);
    solve_placing(stage, stage.before_reverse, *reverse_);
    for (const TableId id : stage.cycles) solve(id);
    folder_.finish_writing();
    for (const TableId id : stage.removed) std::filesystem::remove(options_.folder / name_of(id).file_name());
}

void StageRunner::report(TableId id, double effort_under_way) const {
    if (on_progress_) on_progress_(id, std::min(1.0, (effort_done_ + effort_under_way) / total_effort_));
}

Sweep StageRunner::sweep_of(WorkTable& table, Gait gait) const {
    const Rules rules = name_of(table.id()).rules;
    const int limit = plies_left(table.id().any_position(), 0, rules);
    return {.target = &table,
            .first = false,
            .gait = gait,
            .limit = limit == no_limit ? 0 : limit,
            .horizon = metric_ == Metric::mill ? options_.horizon : most_distance_turns,
            .metric = metric_,
            .rules = rules};
}

// Runs it with the mills.
void StageRunner::first_sweep(Sweep sweep) {
    mill_values_.supply(sweep, *mills_);
    sweep.first = true;
    sweeper_.run(sweep);
}

std::array<Sweep, 2> StageRunner::begin_endings(TableId id) {
    ending_->reset(id);
    reverse_->reset(id.after_slide());
    std::array sweeps{sweep_of(*ending_, gait_on_board(id, options_.rules)),
                      sweep_of(*reverse_, gait_on_board(reverse_->id(), options_.rules))};
    sweeps[1].quiet = ending_.get();
    first_sweep(sweeps[0]);
    if (id != id.after_slide()) first_sweep(sweeps[1]);
    return sweeps;
}

// Fills `exits` with the worth of each entry's best mill or placement. Returns the sweep of the slides, with no target.
Sweep StageRunner::sweep_exits(WorkTable& exits, TableId id, KeptTables& kept) {
    exits.reset(id);
    Sweep slides = sweep_of(exits, gait_on_board(id, options_.rules));
    slides.only_exits = true;
    if (id.mover_hand() > 0) {
        Sweep placements = slides;
        placements.gait = Gait::placing;
        placements.quiet = &kept.find(id.after_placement());
        first_sweep(placements);
        slides.best_exits = &exits;
        if (!placements_convert(options_.rules)) slides.placed = placements.quiet;
    }
    first_sweep(slides);
    slides.only_exits = false;
    slides.best_exits = std::exchange(slides.target, nullptr);
    return slides;
}

std::array<Sweep, 2> StageRunner::begin_from_exits(TableId id, KeptTables& kept) {
    std::array<Sweep, 2> sweeps{sweep_exits(*spare_, id, kept)};
    sweeps[1] = id == id.after_slide() ? sweeps[0] : sweep_exits(*reverse_, id.after_slide(), kept);
    // The mills are done with, so their memory serves for the reverse, while its exits stay where they are.
    std::swap(reverse_, mills_);
    sweeps[0].target = sweeps[1].quiet = ending_.get();
    sweeps[1].target = reverse_.get();
    for (const Sweep& sweep : sweeps) {
        sweep.target->reset(sweep.best_exits->id());
        sweeper_.start_from_exits(sweep);
    }
    stir_all(*reverse_);
    if (id != id.after_slide()) sweeper_.run(sweeps[1]);
    return sweeps;
}

// Each is swept from the other until nothing changes.
void StageRunner::solve_cycle(TableId id, KeptTables& kept) {
    const double both = effort(id, metric_) + effort(id.after_slide(), metric_);
    report(id, 0);
    std::array sweeps = metric_ == Metric::mill && !id.is_placing() ? begin_endings(id) : begin_from_exits(id, kept);
    sweeps[0].quiet = reverse_.get();
    stir_all(*ending_);
    const bool is_own_other = sweeps[0].quiet_is_copy = id == id.after_slide();
    if (is_own_other) std::copy_n(ending_->codes(), ending_->index().size(), reverse_->codes());
    for (int round = 0; sweeper_.run(sweeps[round % 2]); round += is_own_other ? 2 : 1) {
        report(id, both * (1 - std::pow(0.93, round + 3)));
    }
    if (metric_ == Metric::mill) resolve_long_results({sweeps[0], sweeps[1]}, options_.rules);
    if (options_.rules.draws_full_board() && id.mover + id.opponent == point_count) {
        for (const Sweep& sweep : sweeps) std::fill_n(sweep.target->codes(), sweep.target->index().size(), open_draw);
    }
    effort_done_ += both;
}

void StageRunner::solve_placing(WorkTable& table, TableId id, WorkTable& later) {
    table.reset(id);
    Sweep sweep = sweep_of(table, Gait::placing);
    sweep.quiet = &later;
    first_sweep(sweep);
    if (metric_ == Metric::mill) resolve_long_results({sweep}, options_.rules);
    effort_done_ += effort(id, metric_);
    report(id, 0);
}

void StageRunner::solve_placing(const Stage& stage, const std::vector<TableId>& tables, WorkTable& ending) {
    WorkTable* later = &ending;
    WorkTable* earlier = spare_.get();
    for (const TableId id : tables) {
        solve_placing(*earlier, id, *later);
        write(stage, *earlier);
        std::swap(earlier, later);
    }
}

void StageRunner::write(const Stage& stage, const WorkTable& table) {
    if (std::ranges::count(stage.written, table.id()) == 0) return;
    Quick quick = quick_plies(table.id());
    // Under a short limit, a probe with a fresh clock then needs no search.
    const int most = std::min(options_.horizon - 1, plies_left(table.id().any_position(), 0, options_.rules));
    quick.win = std::min<int>(quick.win, most);
    quick.loss = std::min<int>(quick.loss, most);
    folder_.write(name_of(table.id()).file_name(),
                  metric_ == Metric::mill
                      ? pack_table(table, options_.rules, quick, options_.threads, options_.zstd_level)
                      : pack_distances(table, options_.rules, options_.threads));
}

}  // namespace merel::tables
