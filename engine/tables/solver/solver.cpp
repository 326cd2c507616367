#include "engine/tables/solver/solver.hpp"

#include <cmath>

#include "engine/tables/solver/long_results.hpp"
#include "engine/tables/solver/mill_table.hpp"
#include "engine/tables/storage_policy.hpp"

namespace merel::tables {
namespace {

constexpr int work_tables = 4;

std::uint32_t largest_table(const std::vector<Stage>& stages) {
    std::uint32_t largest = 0;
    for (const Stage& stage : stages) {
        for (const TableId id : stage.solved()) largest = std::max(largest, TableIndex{id}.size());
    }
    return largest;
}

// In rough proportion to the time that a table takes. Lopsided endings are decided in few sweeps.
double effort(TableId id) {
    const double sweeps = id.is_placing() ? 1 : std::abs(id.mover - id.opponent) > 3 ? 2 : 4;
    return sweeps * TableIndex{id}.size();
}

class StageRunner {
public:
    StageRunner(const SolveOptions& options, OutputFolder& folder, const std::vector<Stage>& stages,
                const OnSolveProgress& on_progress)
        : options_(options),
          folder_(folder),
          on_progress_(on_progress),
          sweeper_(options.threads, options.kernel),
          ending_(largest_table(stages)),
          reverse_(largest_table(stages)),
          spare_(largest_table(stages)),
          mills_(largest_table(stages)) {
        for (const Stage& stage : stages) {
            for (const TableId id : stage.solved()) total_effort_ += effort(id);
        }
    }

    void run(const Stage& stage) {
        solve_endings(stage.ending);
        write(stage, ending_);
        if (reverse_.id() != ending_.id()) write(stage, reverse_);
        solve_placing(stage, stage.before_ending, ending_);
        solve_placing(stage, stage.before_reverse, reverse_);
        folder_.finish_writing();
        for (const TableId id : stage.removed) std::filesystem::remove(path_of(id));
    }

private:
    [[nodiscard]] std::filesystem::path path_of(TableId id) const {
        return options_.folder / TableName{id, options_.rules}.file_name();
    }

    void report(TableId id, double effort_under_way) const {
        if (on_progress_) on_progress_(id, std::min(1.0, (effort_done_ + effort_under_way) / total_effort_));
    }

    // Returns the sweep to repeat, if the table is to be revised.
    Sweep first_sweep(WorkTable& table, TableId id, WorkTable* quiet) {
        const Rules& rules = options_.rules;
        table.reset(id);
        Sweep sweep{.target = &table,
                    .quiet = quiet,
                    .gait = gait_of(id.mover, id.mover_hand(), rules),
                    .limit = rules.resets_clock(false, id.is_placing()) ? 0 : rules.no_mill_limit,
                    .horizon = options_.horizon};
        if (const TableId smaller = id.after_mill(); smaller.exists()) {
            fill_mill_table(mills_, TableFile{path_of(smaller), {smaller, rules}}, options_.threads, options_.kernel);
            sweep.mills = &mills_;
        }
        sweeper_.run(sweep);
        sweep.first = false;
        sweep.mills = nullptr;
        return sweep;
    }

    // Each is swept from the other until nothing changes. A table with equal sides is its own other, in a second copy.
    void solve_endings(TableId id) {
        const double both = effort(id) + effort(id.after_quiet());
        report(id, 0);
        std::array sweeps{first_sweep(ending_, id, nullptr), first_sweep(reverse_, id.after_quiet(), &ending_)};
        sweeps[0].quiet = &reverse_;
        for (std::atomic<bool>& flag : ending_.stirred) flag.store(true, std::memory_order_relaxed);
        for (int round = 0; sweeper_.run(sweeps[round % 2]); ++round)
            report(id, both * (1 - std::pow(0.93, round + 3)));
        resolve_long_results({sweeps[0], sweeps[1]}, options_.rules);
        effort_done_ += both;
    }

    void solve_placing(const Stage& stage, const std::vector<TableId>& tables, WorkTable& ending) {
        WorkTable* later = &ending;
        WorkTable* earlier = &spare_;
        for (const TableId id : tables) {
            resolve_long_results({first_sweep(*earlier, id, later)}, options_.rules);
            write(stage, *earlier);
            std::swap(earlier, later);
            effort_done_ += effort(id);
            report(id, 0);
        }
    }

    void write(const Stage& stage, const WorkTable& table) {
        if (std::ranges::count(stage.written, table.id()) == 0) return;
        Quick quick = quick_plies(table.id());
        quick.win = std::min<int>(quick.win, options_.horizon - 1);
        quick.loss = std::min<int>(quick.loss, options_.horizon - 1);
        folder_.write(TableName{table.id(), options_.rules}.file_name(),
                      pack_table(table, options_.rules, quick, options_.threads));
    }

    const SolveOptions& options_;
    OutputFolder& folder_;
    const OnSolveProgress& on_progress_;
    Sweeper sweeper_;
    WorkTable ending_;
    WorkTable reverse_;
    WorkTable spare_;
    WorkTable mills_;
    double total_effort_ = 0;
    double effort_done_ = 0;
};

}  // namespace

Solver::Solver(SolveOptions options) : options_(std::move(options)), folder_(options_.folder) {
    std::vector<std::optional<bool>> sound(table_number_limit);
    stages_ = schedule(options_.max_stones, options_.keep_all, [&](TableId id) {
        std::optional<bool>& known = sound[id.number()];
        if (!known) known = is_sound(id);
        return *known;
    });
}

bool Solver::is_sound(TableId id) {
    const TableName name{id, options_.rules};
    try {
        TableFile{options_.folder / name.file_name(), name}.check_pages();
        return true;
    } catch (const TableError& error) {
        if (error.problem.error != std::errc::no_such_file_or_directory) problems_.push_back(error.problem);
        return false;
    }
}

std::uint64_t Solver::memory_needed() const {
    // Beside the work tables: two packed files, and each thread's copies of a row.
    const std::uint64_t largest = largest_table(stages_);
    const std::uint64_t per_thread = std::min<std::uint64_t>(largest, 32 << 20) + (1 << 20);
    return work_tables * largest + largest / 2 + options_.threads * per_thread + (16 << 20);
}

std::uint64_t Solver::disk_needed() const {
    const auto bytes = [](TableId id) { return TableIndex{id}.size() / 6 + 4096; };
    std::uint64_t held = 0;
    std::uint64_t peak = 0;
    for (const Stage& stage : stages_) {
        for (const TableId id : stage.written) held += bytes(id);
        peak = std::max(peak, held);
        for (const TableId id : stage.removed) held -= std::min<std::uint64_t>(held, bytes(id));
    }
    return peak;
}

void Solver::run(const OnSolveProgress& on_progress) {
    if (stages_.empty()) return;
    StageRunner runner{options_, folder_, stages_, on_progress};
    for (const Stage& stage : stages_) runner.run(stage);
}

}  // namespace merel::tables
