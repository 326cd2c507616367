#pragma once

#include <array>
#include <bit>
#include <cstdint>

// A ring is one byte, clockwise from its top left, so even points are corners and odd ones midpoints.
//
//   0 ----------- 1 ----------- 2
//   |    8 ------ 9 ----- 10    |
//   |    |   16 - 17 - 18  |    |
//   7 - 15 - 23        19 -11 - 3
//   |    |   22 - 21 - 20  |    |
//   |   14 ----- 13 ----- 12    |
//   6 ----------- 5 ----------- 4
namespace merel {

using Bitboard = std::uint32_t;

enum class Side : std::uint8_t { white, black };
enum class Point : std::uint8_t { none = 24 };  // 0..23 are on the board

inline constexpr int point_count = 24;
inline constexpr int stones_per_side = 9;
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
[[nodiscard]] constexpr Bitboard across(Bitboard b) { return (b << 8 | b >> 8) & midpoints; }

[[nodiscard]] constexpr Bitboard adjacent(Bitboard points) {
    return clockwise(points) | anticlockwise(points) | across(points);
}

// Points, occupied or not, that have `stones` on both other points of a line, by where those two lie.
struct Pairs {
    Bitboard behind;  // corners; the pair lies anticlockwise
    Bitboard ahead;   // corners; the pair lies clockwise
    Bitboard around;  // midpoints; the pair is the two corners beside it
    Bitboard spoke;   // midpoints; the pair is on the other two rings

    constexpr explicit Pairs(Bitboard stones)
        : behind(clockwise(stones & clockwise(stones)) & corners),
          ahead(anticlockwise(stones & anticlockwise(stones)) & corners),
          around(clockwise(stones) & anticlockwise(stones) & midpoints),
          spoke((stones << 8 | stones >> 16) & (stones << 16 | stones >> 8) & midpoints) {}
};

// Points, occupied or not, where one of these stones makes a line of three with two others.
[[nodiscard]] constexpr Bitboard mill_points(Bitboard stones) {
    const Pairs pairs{stones};
    return pairs.behind | pairs.ahead | pairs.around | pairs.spoke;
}

// Points, occupied or not, that a stone can slide onto and make a line of three. It must come from off that line.
[[nodiscard]] constexpr Bitboard sliding_mill_points(Bitboard stones) {
    const Pairs pairs{stones};
    return (pairs.behind & anticlockwise(stones)) | (pairs.ahead & clockwise(stones)) |
           (pairs.around & across(stones)) | (pairs.spoke & (clockwise(stones) | anticlockwise(stones)));
}

[[nodiscard]] constexpr Bitboard in_mills(Bitboard stones) { return stones & mill_points(stones); }

// The stones that an opposing mill may take.
[[nodiscard]] constexpr Bitboard capturable(Bitboard stones) {
    const Bitboard loose = stones & ~mill_points(stones);
    return loose != 0 ? loose : stones;
}

// The 12 sides of the rings, then the 4 spokes.
inline constexpr std::array<Bitboard, 16> mill_lines = [] {
    std::array<Bitboard, 16> lines{};
    for (int side = 0; side < 12; ++side) {
        const Bitboard middle = bit(point_at(2 * side + 1));
        lines[side] = middle | clockwise(middle) | anticlockwise(middle);
    }
    for (int spoke = 0; spoke < 4; ++spoke) lines[12 + spoke] = Bitboard{0x010101} << (2 * spoke + 1);
    return lines;
}();

// By point; the last entry, for Point::none, is empty.
inline constexpr std::array<Bitboard, point_count + 1> neighbour_table = [] {
    std::array<Bitboard, point_count + 1> table{};
    for (const Point point : Points{all_points}) table[index_of(point)] = adjacent(bit(point));
    return table;
}();

[[nodiscard]] constexpr Bitboard neighbours(Point point) { return neighbour_table[index_of(point)]; }

}  // namespace merel
