#pragma once

#include <random>

#include "engine/rules/position.hpp"
#include "engine/rules/scatter.hpp"

namespace merel::test {

// Any position that the rules' arithmetic allows, whether or not a game could reach it. Half have empty hands.
inline Position scattered_position(std::mt19937_64& random, Variant variant = Variant::nine) {
    const int stones = stones_of(variant);
    const int ply = random() % 2 == 0 ? 2 * stones : static_cast<int>(random() % (2 * stones));
    const Side side = static_cast<Side>(ply == 2 * stones ? random() % 2 : ply % 2);
    const int white_hand = stones - (ply + 1) / 2;
    const bool is_any = slides_early(variant) && ply < 2 * stones;
    const int black_hand = is_any ? static_cast<int>(random() % (stones + 1)) : stones - ply / 2;
    const Bitboard white = scatter(random, static_cast<int>(random() % (stones - white_hand + 1)));
    const Bitboard black = scatter(random, static_cast<int>(random() % (stones - black_hand + 1)), white);
    return {white, black, white_hand, black_hand, side};
}

}  // namespace merel::test
