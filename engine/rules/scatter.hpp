#pragma once

#include "engine/rules/board.hpp"

namespace merel {

// So many random points that are not taken. `random` gives 64 bits with each call.
template <typename Random>
[[nodiscard]] Bitboard scatter(Random& random, int stones, Bitboard taken = 0) {
    Bitboard points = 0;
    while (count(points) < stones) points |= bit(point_at(static_cast<int>(random() % point_count))) & ~taken;
    return points;
}

}  // namespace merel
