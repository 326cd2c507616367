#pragma once

#include <cstdint>

#include "engine/rules/position.hpp"

namespace merel {

// Symmetry 0 is the identity. Bit 2 mirrors, then bits 0 and 1 turn by quarters, and bit 3 swaps inner and outer rings.
inline constexpr int symmetry_count = 16;

// Works on one bitboard, or on two side by side in bits 0..23 and 24..47 as in a position's key.
[[nodiscard]] constexpr std::uint64_t transform_rings(std::uint64_t rings, int symmetry) {
    constexpr std::uint64_t each = 0x010101010101;
    const auto rotate = [](std::uint64_t b, int steps) {
        const std::uint64_t wrapped = each * ((1U << steps) - 1);
        return (b << steps & ~wrapped & each * 0xFF) | (b >> (8 - steps) & wrapped);
    };
    if ((symmetry & 4) != 0) {
        // Reversing a byte would swap corners with midpoints; one more step puts them back.
        rings = (rings & each * 0x0F) << 4 | (rings >> 4 & each * 0x0F);
        rings = (rings & each * 0x33) << 2 | (rings >> 2 & each * 0x33);
        rings = (rings & each * 0x55) << 1 | (rings >> 1 & each * 0x55);
        rings = rotate(rings, 1);
    }
    rings = rotate(rings, 2 * (symmetry & 3));
    if ((symmetry & 8) != 0) {
        constexpr std::uint64_t outer = 0x0000FF0000FF;
        rings = (rings & outer) << 16 | (rings & outer << 8) | (rings >> 16 & outer);
    }
    return rings;
}

[[nodiscard]] constexpr Bitboard transform(Bitboard points, int symmetry) {
    return static_cast<Bitboard>(transform_rings(points, symmetry));
}

[[nodiscard]] constexpr Point transform(Point point, int symmetry) {
    return point == Point::none ? point : *Points{transform(bit(point), symmetry)};
}

[[nodiscard]] constexpr Move transform(Move move, int symmetry) {
    return {transform(move.from, symmetry), transform(move.to, symmetry), transform(move.captured, symmetry),
            transform(move.second_captured, symmetry)};
}

[[nodiscard]] constexpr Position transform(const Position& position, int symmetry) {
    const Position image{transform(position.stones(Side::white), symmetry),
                         transform(position.stones(Side::black), symmetry), position.hand(Side::white),
                         position.hand(Side::black), position.side()};
    return image.with_bans(transform(position.our_ban(), symmetry), transform(position.their_ban(), symmetry));
}

// The symmetry that undoes this one. Mirrors undo themselves.
[[nodiscard]] constexpr int inverse_symmetry(int symmetry) {
    return (symmetry & 4) != 0 ? symmetry : (symmetry & 8) | ((4 - symmetry) & 3);
}

struct Canonical {
    Key key = 0;       // the least key among the position's 16 images
    int symmetry = 0;  // turns the position into that image
};

[[nodiscard]] Canonical canonical(const Position& position);

}  // namespace merel
