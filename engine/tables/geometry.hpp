#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/rules/board.hpp"

// The tables split the board into the middle ring, here just "the ring", and "the rim": the outer and inner rings.
// Every symmetry maps each of the two onto itself.
namespace merel::tables {

using Ring = unsigned;  // 8 bits
using Rim = unsigned;   // 16 bits: the outer ring, then the inner

inline constexpr int ring_points = 8;
inline constexpr int rim_points = 16;
inline constexpr Rim whole_rim = 0xFFFF;
inline constexpr int ring_symmetries = 8;  // symmetry % 8 is what a symmetry does to the ring

[[nodiscard]] constexpr Ring ring_of(Bitboard points) { return points >> 8 & 0xFF; }
[[nodiscard]] constexpr Rim rim_of(Bitboard points) { return (points & 0xFF) | (points >> 8 & 0xFF00); }
[[nodiscard]] constexpr Bitboard board_of(Rim rim, Ring ring = 0) {
    return (rim & 0xFF) | ring << 8 | (rim & 0xFF00) << 8;
}

[[nodiscard]] constexpr std::uint32_t choose(int n, int k) {
    if (k < 0 || k > n) return 0;
    std::uint64_t ways = 1;
    for (int taken = 0; taken < k; ++taken) ways = ways * (n - taken) / (taken + 1);
    return static_cast<std::uint32_t>(ways);
}

struct RingStones {
    std::uint8_t mover = 0;
    std::uint8_t opponent = 0;
};

// Look-up tables for the index, built on first use in about a millisecond.
class Geometry {
public:
    struct RimClass {
        std::uint16_t number = 0;      // in least_rims()
        std::uint16_t symmetries = 0;  // a bit for each that turns this rim into the least of its images
    };

    [[nodiscard]] static const Geometry& get();

    // Without -mpopcnt, std::popcount is a library call.
    [[nodiscard]] int stones(Rim rim) const { return stones_[rim & 0xFF] + stones_[rim >> 8]; }

    [[nodiscard]] Ring turn_ring(Ring ring, int symmetry) const { return turned_[symmetry % ring_symmetries][ring]; }
    [[nodiscard]] Rim turn_rim(Rim rim, int symmetry) const {
        const int swap = symmetry & 8;
        return turn_ring(rim & 0xFF, symmetry) << swap | turn_ring(rim >> 8, symmetry) << (8 - swap);
    }

    [[nodiscard]] RimClass rim_class(Rim rim) const { return classes_[rim]; }
    // One rim of so many stones for each class, ascending.
    [[nodiscard]] std::span<const std::uint16_t> least_rims(int stones) const { return least_rims_[stones]; }

    // The place of `rim` among the subsets of `free` with as many stones, ascending; and back.
    [[nodiscard]] std::uint32_t rank_within(Rim rim, Rim free) const {
        return ranks_[squeezed_[free & 0xFF][rim & 0xFF] | squeezed_[free >> 8][rim >> 8] << stones_[free & 0xFF]];
    }
    [[nodiscard]] Rim subset_at(int stones, std::uint32_t rank, Rim free) const {
        const Rim packed = subsets_[stones][rank];
        const int low = stones_[free & 0xFF];
        return spread_[free & 0xFF][packed & ((1U << low) - 1)] | spread_[free >> 8][packed >> low] << 8;
    }

    // Every way to put so many stones on the ring: the entries of one block, in order.
    [[nodiscard]] std::span<const RingStones> rings(int mover, int opponent) const { return rings_[mover][opponent]; }
    [[nodiscard]] std::uint32_t ring_slot(Ring mover, Ring opponent) const { return ring_slots_[mover][opponent]; }

private:
    template <typename T>
    using ByRing = std::array<T, 256>;
    template <typename T>
    using ByRim = std::array<T, whole_rim + 1>;

    Geometry();
    void list_rings();
    void list_rims();

    ByRing<std::uint8_t> stones_{};
    std::array<ByRing<std::uint8_t>, ring_symmetries> turned_{};
    // PEXT and PDEP of one byte. They are needed once a block, so the instructions would gain nothing.
    ByRing<ByRing<std::uint8_t>> squeezed_{};
    ByRing<ByRing<std::uint8_t>> spread_{};
    ByRing<ByRing<std::uint16_t>> ring_slots_{};
    std::array<std::array<std::vector<RingStones>, ring_points + 1>, ring_points + 1> rings_;
    ByRim<RimClass> classes_{};
    ByRim<std::uint16_t> ranks_{};
    std::array<std::vector<std::uint16_t>, rim_points + 1> least_rims_;
    std::array<std::vector<std::uint16_t>, rim_points + 1> subsets_;
};

// Calls visit(int) with the number of each set bit, lowest first.
template <typename Visit>
constexpr void for_each_bit(unsigned bits, Visit&& visit) {
    for (; bits != 0; bits &= bits - 1) visit(std::countr_zero(bits));
}

}  // namespace merel::tables
