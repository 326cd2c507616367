#include "engine/rules/movegen.hpp"

#include "engine/rules/edition.hpp"

namespace merel {
namespace {

template <typename Visit>
[[gnu::flatten]] void for_each_legal(const Position& position, const Rules& rules, Visit&& visit) {
    if (is_too_few(position.our_hand()) && is_too_few(position.total(position.side()))) return;
    // A stone in hand spares the count of the stones.
    const Gait gait = gait_of(position.our_hand() > 0 ? 0 : count(position.ours()), position.our_hand(), rules);
    with_edition(rules, [&]<Edition edition>() {
        for_each_mill(position, gait, visit, edition.fix(rules));
        for_each_quiet(position, gait, visit, edition.fix(rules));
    });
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
        for (const Move move : legal_moves(position, rules))
            total += perft(after_turn(position, move, rules), rules, depth - 1);
    }
    return total;
}

}  // namespace merel
