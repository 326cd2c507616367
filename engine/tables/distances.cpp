#include "engine/tables/distances.hpp"

#include <algorithm>

#include "engine/rules/movegen.hpp"
#include "engine/tables/storage_policy.hpp"

namespace merel::tables {
namespace {

// Looks across the tables that were left out to save room. A result's worth is this less its plies from the root.
class DistanceSearch {
public:
    static constexpr int decided = 1000;

    explicit DistanceSearch(Store& store) : store_(store) {}

    // Exact between the bounds.
    int worth(const Position& position, int ply = 0, int alpha = -decided, int beta = decided) {
        if (has_lost(position, store_.rules())) return ply - decided;
        if (precedes_tables(position)) return worth_by_turns(position, ply, alpha, beta);
        const std::optional<TableId> id = table_of(position, store_.rules().variant);
        const std::optional<Entry> entry = id ? store_.look_up(*id, position, Metric::end) : std::nullopt;
        if (!entry && id && !is_essential(*id)) return worth_by_turns(position, ply, alpha, beta);
        failed_ |= !entry || entry->fewest != entry->most;
        return failed_ ? 0 : static_cast<int>(entry->verdict) * (decided - ply - entry->most);
    }

    int worth_by_turns(const Position& position, int ply = 0, int alpha = -decided, int beta = decided) {
        if (store_.rules().is_drawn_full(position)) return 0;
        for (const Move move : legal_moves(position, store_.rules())) {
            if (alpha >= beta || failed_) break;
            alpha = std::max(alpha, -worth(position.after(move), ply + 1, -beta, -alpha));
        }
        return alpha;
    }

    [[nodiscard]] std::optional<TableValue> value_of(int worth) const {
        if (failed_) return std::nullopt;
        if (worth == 0) return TableValue{};
        return TableValue{worth > 0 ? Verdict::win : Verdict::loss, decided - std::abs(worth)};
    }

private:
    Store& store_;
    bool failed_ = false;
};

}  // namespace

std::optional<TableValue> find_distance(Store& store, const Position& position) {
    if (!store.has_distances()) return std::nullopt;
    DistanceSearch search{store};
    return search.value_of(search.worth(position));
}

std::optional<bool> distance_agrees_with_successors(Store& store, const Position& position) {
    const std::optional<TableId> id = table_of(position, store.rules().variant);
    const std::optional<Entry> entry = id ? store.look_up(*id, position, Metric::end) : std::nullopt;
    DistanceSearch search{store};
    const std::optional<TableValue> value = search.value_of(search.worth_by_turns(position));
    if (!entry || !value) return std::nullopt;
    return value->verdict == entry->verdict && value->plies >= entry->fewest && value->plies <= entry->most;
}

}  // namespace merel::tables
