#include "engine/tables/solver/schedule.hpp"

#include <algorithm>

#include "engine/tables/storage_policy.hpp"

namespace merel::tables {
namespace {

using IsLacking = std::function<bool(TableId)>;

// Back from `ending` as far as the last table that is lacking.
std::vector<TableId> placing_before(TableId ending, const IsLacking& is_lacking) {
    std::vector<TableId> tables;
    for (TableId id = ending; (id = {id.opponent - 1, id.mover, id.ply - 1, id.variant}).exists();) {
        tables.push_back(id);
    }
    while (!tables.empty() && !is_lacking(tables.back())) tables.pop_back();
    return tables;
}

// The pairs of hands that are lacking, and all smaller ones, row by row.
std::vector<TableId> cycles_before(TableId ending, const IsLacking& is_lacking) {
    std::vector<TableId> cycles;
    int most_ours = -1;
    for (int theirs = ending.opponent; theirs >= 0; --theirs) {
        // With equal totals, the other half are the same pairs again.
        for (int ours = ending.mover; ours >= (ending.mover == ending.opponent ? theirs : 0); --ours) {
            TableId id = TableId::of(ending.variant, ending.mover - ours, ending.opponent - theirs, ours, theirs);
            if (!id.exists()) id = id.after_slide();
            if (!id.exists() || !id.is_placing()) continue;
            if (is_lacking(id) || (id.has_slides() && is_lacking(id.after_slide()))) {
                most_ours = std::max(most_ours, ours);
            }
            if (ours <= most_ours) cycles.push_back(id);
        }
    }
    std::ranges::reverse(cycles);
    return cycles;
}

Stage stage_of(TableId ending, const IsLacking& is_lacking) {
    if (slides_early(ending.variant)) return {.ending = ending, .cycles = cycles_before(ending, is_lacking)};
    Stage stage{.ending = ending, .before_ending = placing_before(ending, is_lacking)};
    if (ending.mover != ending.opponent) stage.before_reverse = placing_before(ending.after_slide(), is_lacking);
    return stage;
}

}  // namespace

std::vector<TableId> Stage::solved() const {
    std::vector<TableId> tables{ending, ending.after_slide()};
    tables.insert(tables.end(), before_ending.begin(), before_ending.end());
    tables.insert(tables.end(), before_reverse.begin(), before_reverse.end());
    for (const TableId id : cycles) {
        tables.push_back(id);
        if (id.has_slides()) tables.push_back(id.after_slide());
    }
    return tables;
}

std::vector<Stage> schedule(std::optional<int> max_stones, bool keep_all,
                            const std::function<bool(TableId)>& is_written, const Rules& rules) {
    const Variant variant = rules.variant;
    std::vector<bool> needed(table_numbers(variant));  // by the mills of a later stage
    const auto is_lacking = [&](TableId id) {
        const bool wanted = (keep_all || is_essential(id)) && !(max_stones && id.is_placing());
        return (wanted || needed[id.number()]) && !is_written(id);
    };

    // Last stage first, since what it needs decides what the earlier ones must write.
    std::vector<Stage> stages;
    for (int stones = max_stones.value_or(placements_in(variant)); stones >= 2 * fewest_stones; --stones) {
        for (int fewer = stones / 2; fewer >= fewest_stones && stones - fewer <= stones_of(variant); --fewer) {
            Stage stage = stage_of(TableId::of(variant, fewer, stones - fewer), is_lacking);
            for (const TableId id : stage.solved()) {
                if (is_lacking(id) && std::ranges::count(stage.written, id) == 0) stage.written.push_back(id);
            }
            if (stage.written.empty()) continue;
            for (const TableId id : stage.solved()) {
                for (const TableId smaller : id.after_captures(rules)) {
                    if (needed[smaller.number()]) continue;
                    needed[smaller.number()] = true;
                    if (!keep_all && !is_essential(smaller)) stage.removed.push_back(smaller);
                }
            }
            stages.push_back(std::move(stage));
        }
    }
    std::ranges::reverse(stages);
    return stages;
}

}  // namespace merel::tables
