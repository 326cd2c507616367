#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#ifdef __SSE2__
#include <emmintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif

#include "engine/rules/symmetry.hpp"

// The network sees only one of a position's 16 images, so all its weights go to a sixteenth of the positions.
//
// Every point pulls on a stone with a fixed force, and the image with the greatest pull is shown. That is cheaper than
// canonical(), and like positions get like images, from which the network learns better.
namespace merel {
namespace orientation {

// One lane for each of the symmetries 0..7. The low four bits are left free for the symmetry's number.
using Pulls = std::int16_t __attribute__((vector_size(16)));

// By the arrangement of one colour on a ring.
using RingPulls = std::array<std::array<std::int16_t, 8>, 256>;
// By colour (ours, theirs) and ring.
extern const std::array<std::array<RingPulls, 3>, 2> ring_pulls;

inline Pulls greater(Pulls a, Pulls b) { return a > b ? a : b; }

// The greatest lane of each.
inline std::array<std::int16_t, 2> greatest(Pulls a, Pulls b) {
#ifdef __SSE2__
    const auto left = std::bit_cast<__m128i>(a);
    const auto right = std::bit_cast<__m128i>(b);
    __m128i pairs = _mm_max_epi16(_mm_unpacklo_epi16(left, right), _mm_unpackhi_epi16(left, right));
    pairs = _mm_max_epi16(pairs, _mm_shuffle_epi32(pairs, 0x4E));
    pairs = _mm_max_epi16(pairs, _mm_shuffle_epi32(pairs, 0xB1));
    return std::bit_cast<std::array<std::int16_t, 2>>(_mm_cvtsi128_si32(pairs));
#elif defined(__aarch64__)
    return {vmaxvq_s16(std::bit_cast<int16x8_t>(a)), vmaxvq_s16(std::bit_cast<int16x8_t>(b))};
#elif __has_builtin(__builtin_shufflevector)
    Pulls pairs = greater(__builtin_shufflevector(a, b, 0, 8, 1, 9, 2, 10, 3, 11),
                          __builtin_shufflevector(a, b, 4, 12, 5, 13, 6, 14, 7, 15));
    pairs = greater(pairs, __builtin_shufflevector(pairs, pairs, 4, 5, 6, 7, 0, 1, 2, 3));
    pairs = greater(pairs, __builtin_shufflevector(pairs, pairs, 2, 3, 0, 1, 6, 7, 4, 5));
    return {pairs[0], pairs[1]};
#else
    using Lanes = std::array<std::int16_t, 8>;
    return {std::ranges::max(std::bit_cast<Lanes>(a)), std::ranges::max(std::bit_cast<Lanes>(b))};
#endif
}

struct Strongest {
    int symmetry;
    bool tied;
};

inline Strongest strongest(Bitboard ours, Bitboard theirs) {
    const auto pull = [&](int ring, int place) {
        return std::bit_cast<Pulls>(ring_pulls[0][place][ours >> 8 * ring & 0xFF]) +
               std::bit_cast<Pulls>(ring_pulls[1][place][theirs >> 8 * ring & 0xFF]);
    };
    const Pulls middle = pull(1, 1) + Pulls{0, 1, 2, 3, 4, 5, 6, 7};
    const Pulls kept = middle + pull(0, 0) + pull(2, 2);
    const Pulls swapped = middle + pull(0, 2) + pull(2, 0) + 8;
    // Of equal pulls, the first maximum finds the last symmetry and the second the first.
    const auto [last, first] = greatest(greater(kept, swapped), greater(kept ^ 15, swapped ^ 15));
    return {last & 15, (first ^ 15) != last};
}

// Settles a tie in a way that all 16 images agree on.
[[nodiscard]] int break_tie(Bitboard ours, Bitboard theirs);

}  // namespace orientation

// The symmetry that turns these stones into the image that the network sees.
[[nodiscard]] inline int upright_symmetry(Bitboard ours, Bitboard theirs) {
    const auto [symmetry, tied] = orientation::strongest(ours, theirs);
    return tied ? orientation::break_tie(ours, theirs) : symmetry;
}

}  // namespace merel
