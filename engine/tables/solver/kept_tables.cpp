#include "engine/tables/solver/kept_tables.hpp"

#include <algorithm>

namespace merel::tables {
namespace {

// No two tables' placements lead to the same one.
std::vector<TableId> placed_tables(const Stage& stage) {
    std::vector<TableId> tables;
    for (const TableId id : stage.cycles.empty() ? std::vector<TableId>{} : stage.solved()) {
        if (id.mover_hand() > 0) tables.push_back(id.after_placement());
    }
    return tables;
}

}  // namespace

std::uint64_t KeptTables::most_bytes(const Stage& stage) {
    const std::vector<TableId> needed = placed_tables(stage);
    std::vector<TableId> solved = stage.solved();
    solved.erase(std::unique(solved.begin(), solved.end()), solved.end());
    std::uint64_t held = 0;
    std::uint64_t most = 0;
    for (const TableId id : solved) {
        if (std::ranges::count(needed, id) > 0) held += TableIndex{id}.size();
        most = std::max(most, held);
        if (!needed.empty() && id.mover_hand() > 0) held -= TableIndex{id.after_placement()}.size();
    }
    return most;
}

KeptTables::KeptTables(const Stage& stage, bool as_conversions)
    : needed_(placed_tables(stage)), as_conversions_(as_conversions) {}

void KeptTables::offer(const WorkTable& table) {
    if (std::ranges::count(needed_, table.id()) == 0) return;
    const std::uint32_t size = table.index().size();
    WorkTable& copy = tables_.emplace_back(size);
    copy.reset(table.id());
    if (as_conversions_) {
        std::transform(table.codes(), table.codes() + size, copy.codes(), [](Code code) {
            return code < safe_draw ? mill_loses : code > mill_draws ? mill_wins : open_draw;
        });
    } else {
        std::copy_n(table.codes(), size, copy.codes());
        copy.far_plies = table.far_plies;
    }
}

WorkTable& KeptTables::find(TableId id) { return *std::ranges::find(tables_, id, &WorkTable::id); }

void KeptTables::release_for(TableId id) {
    tables_.remove_if([&](const WorkTable& table) { return table.id() == id.after_placement(); });
}

}  // namespace merel::tables
