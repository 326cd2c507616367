#include "engine/search/pressure.hpp"

namespace merel {

Score pressure_of(const Game& game, Move move, const Evaluator& evaluator) {
    const Rules& rules = game.rules();
    const Setup next = after_turn(game.current(), move, rules);
    // A side that is behind has no edge to spend on traps, and a repetition suits it.
    const Score static_eval = -evaluator(next, rules);
    if (static_eval > 0 && game.occurrences(next.position) > 0) return -most_pressure / 2;
    if (static_eval < -winning_lead / 2) return 0;

    int replies = 0;
    int thousandths_lost = 0;
    for (const Move reply : legal_moves(next.position, rules)) {
        const Setup ours = after_turn(next, reply, rules);
        const Position& position = ours.position;
        if (can_close_mill(position, gait_of(position, rules), rules.variant) && !reply.is_capture()) continue;
        ++replies;
        thousandths_lost += has_lost(position, rules) ? 0 : chances(evaluator(ours, rules)).win;
    }
    return replies == 0 ? 0 : most_pressure * thousandths_lost / (1000 * replies);
}

}  // namespace merel
