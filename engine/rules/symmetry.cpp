#include "engine/rules/symmetry.hpp"

#include <algorithm>

namespace merel {

Canonical canonical(const Position& position) {
    constexpr Key board_bits = (Key{1} << 48) - 1;
    const Key board = position.key() & board_bits;
    // The symmetry rides in the low bits, so that a plain minimum finds both without a branch.
    Key least = board << 4;
#pragma GCC unroll 16
    for (int symmetry = 1; symmetry < symmetry_count; ++symmetry) {
        least = std::min(least, transform_rings(board, symmetry) << 4 | static_cast<Key>(symmetry));
    }
    return {(position.key() & ~board_bits) | least >> 4, static_cast<int>(least & 15)};
}

}  // namespace merel
