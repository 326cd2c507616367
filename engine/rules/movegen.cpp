#include "engine/rules/movegen.hpp"

namespace merel {
namespace {

template <typename Visit>
void for_each_legal(const Position& position, const Rules& rules, Visit&& visit) {
    if (is_too_few(position.our_hand()) && is_too_few(position.total(position.side()))) return;
    const Gait gait = position.our_hand() > 0 ? Gait::placing : gait_of(position, rules);
    for_each_mill(position, gait, visit);
    for_each_quiet(position, gait, visit);
}

}  // namespace

MoveList legal_moves(const Position& position, const Rules& rules) {
    MoveList moves;
    for_each_legal(position, rules, [&](Move move) { moves.push_back(move); });
    return moves;
}

std::uint64_t perft(const Position& position, const Rules& rules, int depth) {
    if (depth <= 0) return 1;
    std::uint64_t total = 0;
    if (depth == 1) {
        for_each_legal(position, rules, [&](Move /*move*/) { ++total; });
    } else {
        for (const Move move : legal_moves(position, rules)) total += perft(position.after(move), rules, depth - 1);
    }
    return total;
}

}  // namespace merel
