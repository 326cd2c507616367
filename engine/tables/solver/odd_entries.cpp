#include "engine/tables/solver/odd_entries.hpp"

#include <algorithm>

#include "engine/tables/solver/barred_mills.hpp"

namespace merel::tables {

OddEntries::OddEntries(const Sweep& sweep, const Row& row) : sweep_(sweep), row_(row) {
    if (sweep.rules.take_from_mills != TakeFromMills::never) return;
    for (const RingStones ring : geometry_.rings(0, row.ring_stones)) {
        safe_rings_[ring.opponent] = sweep.rules.are_safe(board_of(row.rim, ring.opponent));
    }
}

void OddEntries::mend_some(const Block& block, Code* best) const {
    const auto is_marked = [&](Code code) {
        return sweep_.barred != nullptr && (code == mill_may_win || code == mill_may_draw);
    };
    if (safe_rings_.none() && std::count_if(best, best + block.size, is_marked) == 0) return;
    const auto rings = geometry_.rings(block.ring_stones, row_.ring_stones);
    for (std::uint32_t slot = 0; slot < block.size; ++slot) {
        if (!safe_rings_[rings[slot].opponent] && !is_marked(best[slot])) continue;
        const Position position = sweep_.target->id().position(board_of(block.rim, rings[slot].mover),
                                                               board_of(row_.rim, rings[slot].opponent));
        best[slot] = best_turn(position, block.offset + slot);
    }
}

Code OddEntries::best_turn(const Position& position, std::uint32_t offset) const {
    Code best = sweep_.barred != nullptr ? sweep_.barred->best_mill(position) : 0;
    if (sweep_.best_exits != nullptr) best = std::max(best, sweep_.best_exits->codes()[offset]);
    if (best == mill_wins || (sweep_.only_exits && sweep_.gait != Gait::placing)) return best;
    const WorkTable* const next = sweep_.quiet;
    const auto consider = [&](Move move) {
        best =
            std::max(best, next != nullptr ? next->codes()[next->index().offset_of(position.after(move))] : open_draw);
    };
    for_each_quiet(position, sweep_.gait, consider, sweep_.rules);
    return best;
}

}  // namespace merel::tables
