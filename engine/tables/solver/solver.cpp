#include "engine/tables/solver/solver.hpp"

#include <algorithm>

#include "engine/tables/solver/stage_runner.hpp"
#include "engine/tables/table_file.hpp"

namespace merel::tables {

std::optional<Unsolvable> find_unsolvable(const SolveOptions& options) {
    const Rules& rules = options.rules;
    if (options.distances && bars_return(rules.variant)) return Unsolvable::distances_with_bans;
    return has_only_endings(rules) && !options.max_stones ? std::optional{Unsolvable::hands_with_two_limits}
                                                          : std::nullopt;
}

Solver::Solver(SolveOptions options) : options_(std::move(options)), folder_(options_.folder) {
    if (find_unsolvable(options_)) throw std::invalid_argument{"the solver cannot write these tables"};
    for (const Metric metric : {Metric::mill, Metric::end}) {
        if (metric == Metric::end && !options_.distances) break;
        std::vector<std::optional<bool>> sound(table_numbers(options_.rules.variant));
        const auto is_written = [&](TableId id) {
            std::optional<bool>& known = sound[id.number()];
            if (!known) known = is_sound({id, options_.rules, metric});
            return *known;
        };
        for (Stage& stage : schedule(options_.max_stones, options_.keep_all, is_written, options_.rules)) {
            stage.metric = metric;
            stages_.push_back(std::move(stage));
        }
    }
}

bool Solver::is_sound(const TableName& name) {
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
    const std::uint64_t largest = StageRunner::largest_table(stages_, options_.rules);
    const std::uint64_t per_thread = std::min<std::uint64_t>(largest, 32 << 20) + (1 << 20);
    const bool packs_distances = std::ranges::count(stages_, Metric::end, &Stage::metric) > 0;
    const std::uint64_t packed = packs_distances ? largest * 3 / 2 : largest / 2;
    const std::uint64_t plans = has_diagonals(options_.rules.variant) ? 96 << 20 : 16 << 20;
    std::uint64_t kept = 0;
    for (const Stage& stage : stages_) kept = std::max(kept, KeptTables::most_bytes(stage));
    const std::uint64_t tables = StageRunner::work_tables + MillValues::own_tables(options_.rules);
    const std::uint64_t cache = std::uint64_t{MillValues::cached_pages(options_.rules, largest)} * page_entries / 2;
    return tables * largest + cache + kept + packed + options_.threads * per_thread + plans;
}

std::uint64_t Solver::disk_needed() const {
    std::uint64_t held = 0;
    std::uint64_t peak = 0;
    for (const Stage& stage : stages_) {
        const auto bytes = [&](TableId id) {
            // The other games have more tables that are lopsided, and those pack well.
            const int entries_in_a_byte = stage.metric == Metric::end ? 2 : id.variant == Variant::nine ? 6 : 9;
            return TableIndex{id}.size() / entries_in_a_byte + 4096;
        };
        for (const TableId id : stage.written) held += bytes(id);
        peak = std::max(peak, held);
        for (const TableId id : stage.removed) held -= std::min<std::uint64_t>(held, bytes(id));
    }
    return peak;
}

void Solver::stop_after(int stones) {
    std::erase_if(stages_, [&](const Stage& stage) { return stage.ending.mover + stage.ending.opponent > stones; });
}

void Solver::run(const OnSolveProgress& on_progress) {
    if (stages_.empty()) return;
    StageRunner runner{options_, folder_, stages_, on_progress};
    for (const Stage& stage : stages_) runner.run(stage);
}

}  // namespace merel::tables
