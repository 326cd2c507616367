#include "engine/tables/solver/long_results.hpp"

#include <algorithm>
#include <limits>

namespace merel::tables {
namespace {

constexpr int unresolved = std::numeric_limits<int>::max() - 1;

struct LongResult {
    int* plies;
    bool wins;
    std::optional<int> nearest_next;  // the best among the successors whose plies are known
    std::vector<const int*> long_next;
};

void mark_long_results(const Sweep& sweep) {
    const Code* begin = sweep.target->codes();
    const Code* end = begin + sweep.target->index().size();
    for (const int code : {sweep.horizon + 1, 255 - sweep.horizon}) {
        for (const Code* at = begin; (at = static_cast<const Code*>(std::memchr(at, code, end - at))) != nullptr;) {
            sweep.target->far_plies[static_cast<std::uint32_t>(at++ - begin)] = unresolved;
        }
    }
}

// A long result has no mill worth playing: one that won would be quicker, and one that drew would avoid the loss.
void link_long_results(const Sweep& sweep, const Rules& rules, std::vector<LongResult>& entries) {
    for (auto& [offset, plies] : sweep.target->far_plies) {
        const std::optional<Position> position = sweep.target->index().position_at(offset);
        if (!position) continue;
        const Verdict verdict = value_of(sweep.target->codes()[offset]).verdict;
        LongResult entry{&plies, verdict == Verdict::win};
        const auto link = [&](Move move) {
            const WorkTable* table = move.is_placement() && sweep.gait != Gait::placing ? sweep.placed : sweep.quiet;
            if (table == nullptr) return;
            const std::uint32_t next = table->index().offset_of(position->after(move));
            const TableValue value = value_of(table->codes()[next]);
            if (value.verdict != opposite(verdict)) return;
            const auto far = table->far_plies.find(next);
            if (far != table->far_plies.end()) return entry.long_next.push_back(&far->second);
            // Any that is nearer still would have decided a win already, and cannot be a loser's best.
            if (value.plies < sweep.horizon - 1) return;
            const int known = entry.nearest_next.value_or(value.plies);
            entry.nearest_next = entry.wins ? std::min(known, value.plies) : std::max(known, value.plies);
        };
        for_each_quiet(*position, gait_of(*position, rules), link, rules);
        entries.push_back(std::move(entry));
    }
}

bool relax(const LongResult& entry) {
    int best = entry.nearest_next.value_or(entry.wins ? unresolved : 0);
    for (const int* next : entry.long_next) best = entry.wins ? std::min(best, *next) : std::max(best, *next);
    if (best + 1 >= *entry.plies) return false;
    *entry.plies = best + 1;
    return true;
}

}  // namespace

void resolve_long_results(std::initializer_list<Sweep> sweeps, const Rules& rules) {
    const int limit = sweeps.begin()->limit;
    if (limit > 0 && limit <= sweeps.begin()->horizon) return;
    for (const Sweep& sweep : sweeps) mark_long_results(sweep);
    std::vector<LongResult> entries;
    for (const Sweep& sweep : sweeps) link_long_results(sweep, rules, entries);
    while (std::ranges::count_if(entries, relax) > 0) {
    }
    if (limit == 0) return;
    for (const Sweep& sweep : sweeps) {
        std::erase_if(sweep.target->far_plies, [&](const auto& entry) {
            if (entry.second > limit) sweep.target->codes()[entry.first] = open_draw;
            return entry.second > limit;
        });
    }
}

}  // namespace merel::tables
