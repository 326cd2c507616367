#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>

#include "engine/rules/variant.hpp"

// A ring is one byte, clockwise from its top left, so even points are corners and odd ones midpoints.
//
//   0 ----------- 1 ----------- 2
//   |    8 ------ 9 ----- 10    |
//   |    |   16 - 17 - 18  |    |
//   7 - 15 - 23        19 -11 - 3
//   |    |   22 - 21 - 20  |    |
//   |   14 ----- 13 ----- 12    |
//   6 ----------- 5 ----------- 4
//
// A spoke joins the same point of the three rings. With diagonals, the corners have spokes too.
namespace merel {

using Bitboard = std::uint32_t;

enum class Side : std::uint8_t { white, black };
enum class Point : std::uint8_t { none = 24 };  // 0..23 are on the board

inline constexpr int point_count = 24;
inline constexpr Bitboard all_points = 0xFFFFFF;
inline constexpr Bitboard corners = 0x555555;
inline constexpr Bitboard midpoints = 0xAAAAAA;

[[nodiscard]] constexpr Side other(Side side) { return static_cast<Side>(static_cast<unsigned>(side) ^ 1U); }
[[nodiscard]] constexpr int index_of(Side side) { return static_cast<int>(side); }
[[nodiscard]] constexpr int index_of(Point point) { return static_cast<int>(point); }
[[nodiscard]] constexpr Point point_at(int index) { return static_cast<Point>(index); }

// Empty for Point::none.
[[nodiscard]] constexpr Bitboard bit(Point point) { return (Bitboard{1} << index_of(point)) & all_points; }
[[nodiscard]] constexpr int count(Bitboard points) { return std::popcount(points); }

// Iterates over a bitboard, lowest first: `for (Point point : Points{stones})`.
class Points {
public:
    constexpr explicit Points(Bitboard points) : rest_(points) {}
    [[nodiscard]] constexpr Points begin() const { return *this; }
    [[nodiscard]] static constexpr Points end() { return Points{0}; }
    constexpr Point operator*() const { return point_at(std::countr_zero(rest_)); }
    constexpr void operator++() { rest_ &= rest_ - 1; }
    constexpr bool operator==(const Points&) const = default;

private:
    Bitboard rest_;
};

// Every point moved one step.
[[nodiscard]] constexpr Bitboard clockwise(Bitboard b) { return (b << 1 & 0xFEFEFE) | (b >> 7 & 0x010101); }
[[nodiscard]] constexpr Bitboard anticlockwise(Bitboard b) { return (b >> 1 & 0x7F7F7F) | (b << 7 & 0x808080); }
[[nodiscard]] constexpr Bitboard spoke_points(Variant variant) {
    return has_diagonals(variant) ? all_points : midpoints;
}
[[nodiscard]] constexpr Bitboard across(Bitboard b, Variant variant) {
    return (b << 8 | b >> 8) & spoke_points(variant);
}

[[nodiscard]] constexpr Bitboard adjacent(Bitboard points, Variant variant) {
    return clockwise(points) | anticlockwise(points) | across(points, variant);
}

// Points, occupied or not, that have `stones` on both other points of a line, by where those two lie.
struct Pairs {
    Bitboard behind;  // corners; the pair lies anticlockwise
    Bitboard ahead;   // corners; the pair lies clockwise
    Bitboard around;  // midpoints; the pair is the two corners beside it
    Bitboard spoke;   // the pair is on the other two rings

    constexpr explicit Pairs(Bitboard stones, Variant variant)
        : behind(clockwise(stones & clockwise(stones)) & corners),
          ahead(anticlockwise(stones & anticlockwise(stones)) & corners),
          around(clockwise(stones) & anticlockwise(stones) & midpoints),
          spoke((stones << 8 | stones >> 16) & (stones << 16 | stones >> 8) & spoke_points(variant)) {}

    // The pair is on the same ring.
    [[nodiscard]] constexpr Bitboard along() const { return behind | ahead | around; }
    // There are two pairs or more.
    [[nodiscard]] constexpr Bitboard twice() const { return (behind & ahead) | (along() & spoke); }
};

// Points, occupied or not, where one of these stones makes a line of three with two others.
[[nodiscard]] constexpr Bitboard mill_points(Bitboard stones, Variant variant) {
    const Pairs pairs{stones, variant};
    return pairs.along() | pairs.spoke;
}

// Points, occupied or not, that one of `movers` can slide onto and make a line of three of `stones`. It must come from
// off that line.
[[nodiscard]] constexpr Bitboard sliding_mill_points(Bitboard stones, Bitboard movers, Variant variant) {
    const Pairs pairs{stones, variant};
    return (pairs.behind & anticlockwise(movers)) | (pairs.ahead & clockwise(movers)) |
           ((has_diagonals(variant) ? pairs.along() : pairs.around) & across(movers, variant)) |
           (pairs.spoke & (clockwise(movers) | anticlockwise(movers)));
}

[[nodiscard]] constexpr Bitboard in_mills(Bitboard stones, Variant variant) {
    return stones & mill_points(stones, variant);
}

// The 12 sides of the rings, the 4 spokes of the midpoints, and then the diagonals if there is room for them.
template <std::size_t size>
inline constexpr std::array<Bitboard, size> board_lines = [] {
    std::array<Bitboard, size> lines{};
    for (int side = 0; side < 12; ++side) {
        const Bitboard middle = bit(point_at(2 * side + 1));
        lines[side] = middle | clockwise(middle) | anticlockwise(middle);
    }
    for (std::size_t spoke = 0; 12 + spoke < size; ++spoke) {
        lines[12 + spoke] = Bitboard{0x010101} << (spoke < 4 ? 2 * spoke + 1 : 2 * spoke - 8);
    }
    return lines;
}();
inline constexpr auto mill_lines = board_lines<16>;  // without diagonals

[[nodiscard]] constexpr std::span<const Bitboard> lines_of(Variant variant) {
    return std::span{board_lines<20>}.first(has_diagonals(variant) ? 20 : 16);
}

// By point; the last entry, for Point::none, is empty.
template <Variant variant>
inline constexpr std::array<Bitboard, point_count + 1> neighbours_in = [] {
    std::array<Bitboard, point_count + 1> table{};
    for (const Point point : Points{all_points}) table[index_of(point)] = adjacent(bit(point), variant);
    return table;
}();
inline constexpr auto neighbour_table = neighbours_in<Variant::nine>;  // without diagonals

[[nodiscard]] constexpr Bitboard neighbours(Point point, Variant variant) {
    return (has_diagonals(variant) ? neighbours_in<Variant::twelve> : neighbour_table)[index_of(point)];
}

}  // namespace merel
