#include "engine/eval/orientation.hpp"

namespace merel::orientation {
namespace {

// Ours are drawn to the top left and inward, and theirs, more weakly, the other way. The last digits avoid ties.
constexpr std::array<std::array<int, point_count>, 2> point_pulls{{
    {-4,  -9,  -47, -113, -151, -145, -107, -49,   // outer ring
     95,  92,  41,  -37,  -97,  -90,  -43,  36,    // middle ring
     149, 155, 106, 51,   7,    2,    45,   110},  // inner ring
    {7,    1,    35,  73,  109, 102, 79,  30,      //
     -63,  -68,  -24, 29,  61,  66,  23,  -31,     //
     -108, -101, -78, -33, 0,   -6,  -28, -72},
}};

constexpr RingPulls pulls_on(int colour, int ring) {
    RingPulls table{};
    for (int point = 0; point < 8; ++point) {
        for (int symmetry = 0; symmetry < 8; ++symmetry) {
            const int pull = 16 * point_pulls[colour][8 * ring + index_of(transform(point_at(point), symmetry))];
            for (int rest = 0; rest < 1 << point; ++rest) {
                table[rest | 1 << point][symmetry] = static_cast<std::int16_t>(table[rest][symmetry] + pull);
            }
        }
    }
    return table;
}

}  // namespace

alignas(64) constexpr std::array<std::array<RingPulls, 3>, 2> ring_pulls{{
    {pulls_on(0, 0), pulls_on(0, 1), pulls_on(0, 2)},
    {pulls_on(1, 0), pulls_on(1, 1), pulls_on(1, 2)},
}};

int break_tie(Bitboard ours, Bitboard theirs) {
    const int first = canonical(Position{ours, theirs, 0, 0, Side::white}).symmetry;
    const int second = strongest(transform(ours, first), transform(theirs, first)).symmetry;
    // The two as one. A mirror reverses the turn made before it.
    const int turns = (second + ((second & 4) != 0 ? -first : first)) & 3;
    return ((first ^ second) & 12) | turns;
}

}  // namespace merel::orientation
