#include "engine/eval/evaluator.hpp"

#include <algorithm>
#include <cmath>

#include "engine/rules/movegen.hpp"

namespace merel {
namespace {

Score side_worth(Bitboard stones, int hand, Bitboard empty, const Rules& rules, bool to_move) {
    const int on_board = count(stones);
    const Gait gait = gait_of(on_board, hand, rules);
    const int open_mills = count(closing_points(stones, empty, gait));
    Score worth = 100 * (on_board + hand) + (to_move ? 30 : 15) * open_mills + (open_mills > 1 ? 40 : 0);
    if (gait == Gait::flying) return worth + 90;  // nearly makes up for the fourth stone

    const int mobility =
        count(clockwise(stones) & empty) + count(anticlockwise(stones) & empty) + count(across(stones) & empty);
    const Bitboard milled = in_mills(stones);
    worth += 9 * mobility + 3 * count(stones & midpoints) + 4 * count(milled);
    if (gait == Gait::sliding) {
        const bool running_mill = (sliding_mill_points(stones) & empty & adjacent(milled)) != 0;
        worth += 8 * count(mill_points(stones) & empty) + (running_mill ? 50 : 0) - 25 * std::max(3 - mobility, 0);
    }
    return worth;
}

}  // namespace

Score evaluate(const Position& position, const Rules& rules) {
    const Bitboard empty = position.empty();
    return side_worth(position.ours(), position.our_hand(), empty, rules, true) -
           side_worth(position.theirs(), position.their_hand(), empty, rules, false);
}

Wdl chances(Score score) {
    if (is_decisive(score)) return score > 0 ? Wdl{1000, 0, 0} : Wdl{0, 0, 1000};
    const auto wins = [](Score lead) { return static_cast<int>(1000 / (1 + std::exp((170 - lead) / 50.0))); };
    return {wins(score), 1000 - wins(score) - wins(-score), wins(-score)};
}

}  // namespace merel
