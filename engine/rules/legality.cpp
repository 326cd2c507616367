#include "engine/rules/legality.hpp"

namespace merel {

std::optional<MoveFault> find_fault(const Position& position, const Rules& rules, Move move) {
    if (has_lost(position, rules) || position.empty() == 0) return MoveFault::game_over;
    const Gait gait = gait_of(position, rules);
    if (move.is_placement() && !may_place(gait)) return MoveFault::must_move;
    if (!move.is_placement() && gait == Gait::placing) return MoveFault::must_place;
    if ((bit(move.from) & ~position.ours()) != 0) return MoveFault::not_own_stone;
    if ((bit(move.to) & position.empty()) == 0) return MoveFault::occupied;
    const bool slides = !move.is_placement() && gait != Gait::flying;
    if (slides && (neighbours(move.from, rules.variant) & bit(move.to)) == 0) return MoveFault::not_adjacent;
    if (bars_return(rules.variant) && move.step() == position.our_ban()) return MoveFault::barred;
    if (move.is_capture() && !position.closes_mill(move, rules.variant)) return MoveFault::no_mill;
    Move part = move.step();
    for (const Point victim : {move.captured, move.second_captured}) {
        const Bitboard victims = victims_after(position, part, rules);
        if (victim == Point::none) {
            if (victims == 0) return std::nullopt;
            return part.is_capture() ? MoveFault::must_capture_again : MoveFault::must_capture;
        }
        if (part.is_capture() && !is_owed_two(position, part, rules)) return MoveFault::takes_too_many;
        if ((bit(victim) & position.theirs() & ~part.victims()) == 0) return MoveFault::no_victim;
        if ((bit(victim) & victims) == 0) return MoveFault::victim_in_mill;
        part = part.taking(victim);
    }
    return std::nullopt;
}

}  // namespace merel
