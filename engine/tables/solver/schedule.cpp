#include "engine/tables/solver/schedule.hpp"

#include <algorithm>
#include <bitset>

#include "engine/tables/storage_policy.hpp"

namespace merel::tables {
namespace {

// Back from `ending` as far as the last table that is lacking.
std::vector<TableId> placing_before(TableId ending, const std::function<bool(TableId)>& is_lacking) {
    std::vector<TableId> tables;
    for (TableId id = ending; (id = {id.opponent - 1, id.mover, id.ply - 1}).exists();) tables.push_back(id);
    while (!tables.empty() && !is_lacking(tables.back())) tables.pop_back();
    return tables;
}

}  // namespace

std::vector<TableId> Stage::solved() const {
    std::vector<TableId> tables{ending, ending.after_quiet()};
    tables.insert(tables.end(), before_ending.begin(), before_ending.end());
    tables.insert(tables.end(), before_reverse.begin(), before_reverse.end());
    return tables;
}

std::vector<Stage> schedule(std::optional<int> max_stones, bool keep_all,
                            const std::function<bool(TableId)>& is_written) {
    std::bitset<table_number_limit> needed;  // by the mills of a later stage
    const auto is_lacking = [&](TableId id) {
        const bool wanted = (keep_all || is_essential(id)) && !(max_stones && id.is_placing());
        return (wanted || needed[id.number()]) && !is_written(id);
    };

    // Last stage first, since what it needs decides what the earlier ones must write.
    std::vector<Stage> stages;
    for (int stones = max_stones.value_or(2 * stones_per_side); stones >= 2 * fewest_stones; --stones) {
        for (int fewer = stones / 2; fewer >= fewest_stones && stones - fewer <= stones_per_side; --fewer) {
            Stage stage{.ending = {fewer, stones - fewer}};
            stage.before_ending = placing_before(stage.ending, is_lacking);
            if (2 * fewer != stones) stage.before_reverse = placing_before(stage.ending.after_quiet(), is_lacking);
            for (const TableId id : stage.solved()) {
                if (is_lacking(id) && std::ranges::count(stage.written, id) == 0) stage.written.push_back(id);
            }
            if (stage.written.empty()) continue;
            for (const TableId id : stage.solved()) {
                const TableId smaller = id.after_mill();
                if (!smaller.exists() || needed[smaller.number()]) continue;
                needed.set(smaller.number());
                if (!keep_all && !is_essential(smaller)) stage.removed.push_back(smaller);
            }
            stages.push_back(std::move(stage));
        }
    }
    std::ranges::reverse(stages);
    return stages;
}

}  // namespace merel::tables
