#include "engine/eval/features.hpp"

namespace merel {

constexpr RingDigits ring_digits = [] {
    std::array<std::uint16_t, 256> base_three{};
    for (int bits = 1; bits < 256; ++bits) base_three[bits] = (bits & 1) + 3 * base_three[bits >> 1];
    RingDigits table{};
    for (int symmetry = 0; symmetry < 8; ++symmetry) {
        for (Bitboard stones = 0; stones < 256; ++stones) {
            const Bitboard image = transform(stones, symmetry);
            table.whole[symmetry][stones] = base_three[image];
            for (int side = 0; side < side_patterns; ++side) {
                table.sides[symmetry][stones] |= std::uint64_t{base_three[image * 0x101 >> 2 * side & 7]} << 16 * side;
            }
        }
    }
    return table;
}();

}  // namespace merel
