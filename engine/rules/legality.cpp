#include "engine/rules/legality.hpp"

namespace merel {

std::optional<MoveFault> find_fault(const Position& position, const Rules& rules, Move move) {
    // The move generator decides. The rest only finds the first thing that is wrong.
    const MoveList legal = legal_moves(position, rules);
    if (legal.contains(move)) return std::nullopt;
    if (legal.empty()) return MoveFault::game_over;
    const Gait gait = gait_of(position, rules);
    if (move.is_placement() && !may_place(gait)) return MoveFault::must_move;
    if (!move.is_placement() && gait == Gait::placing) return MoveFault::must_place;
    if ((bit(move.from) & ~position.ours()) != 0) return MoveFault::not_own_stone;
    if ((bit(move.to) & position.empty()) == 0) return MoveFault::occupied;
    const bool slides = !move.is_placement() && gait != Gait::flying;
    if (slides && (neighbours(move.from, rules.variant) & bit(move.to)) == 0) return MoveFault::not_adjacent;
    if (!position.closes_mill(move, rules.variant)) return MoveFault::no_mill;
    if (!move.is_capture()) return MoveFault::must_capture;
    return (bit(move.captured) & position.theirs()) == 0 ? MoveFault::no_victim : MoveFault::victim_in_mill;
}

}  // namespace merel
