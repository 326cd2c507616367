#include "engine/eval/network.hpp"

#ifdef __x86_64__
// The tests compile this file a second time over portable intrinsics, for processors that cannot run it.
#ifndef MEREL_AVX512_TARGET
#include <immintrin.h>
#define MEREL_AVX512_TARGET [[gnu::target("avx512f,avx512bw,avx512vnni")]]
#endif

// GCC 12 warns of the deliberately undefined operands inside its own intrinsics (GCC bug 105593).
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wuninitialized"
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif

namespace merel {

MEREL_AVX512_TARGET std::int32_t propagate_avx512(const Weights& weights, const Features& features) {
    static_assert(quarter == 16 && hidden_units % 16 == 0);
    // Rows turned by an odd number of quarters straddle the two registers, so they are summed apart and turned once.
    __m512i sums[2][2]{};
#pragma GCC unroll 16
    for (std::size_t i = 0; i < features.rows.size(); ++i) {
        const auto* const row = reinterpret_cast<const __m256i*>(weights.rows[features.rows[i]].data());
        const std::size_t turn = i < side_patterns ? i : 0;
        for (std::size_t half = 0; half < 2; ++half) {
            __m512i& sum = sums[turn % 2][(half + turn / 2) % 2];
            sum = _mm512_add_epi16(sum, _mm512_cvtepi8_epi16(_mm256_load_si256(row + half)));
        }
    }
    const __m512i straddle = _mm512_setr_epi64(4, 5, 6, 7, 8, 9, 10, 11);
    const __m512i low = _mm512_add_epi16(sums[0][0], _mm512_permutex2var_epi64(sums[1][1], straddle, sums[1][0]));
    const __m512i high = _mm512_add_epi16(sums[0][1], _mm512_permutex2var_epi64(sums[1][0], straddle, sums[1][1]));

    // Packing saturates at 127 and interleaves the 128-bit lanes, which the permutation undoes.
    const __m512i packed =
        _mm512_permutexvar_epi64(_mm512_setr_epi64(0, 2, 4, 6, 1, 3, 5, 7), _mm512_packs_epi16(low, high));
    alignas(64) std::array<std::int32_t, channels / 4> groups;
    _mm512_store_si512(groups.data(), _mm512_max_epi8(packed, _mm512_setzero_si512()));
    asm("" : "+m"(groups));  // keeps the broadcasts below as loads

    constexpr int vectors = hidden_units / 16;
    const StageWeights& stage = weights.stages[features.stage];
    const auto* const hidden = reinterpret_cast<const __m512i*>(stage.hidden.data());
    __m512i total = _mm512_setzero_si512();
    for (int v = 0; v < vectors; ++v) {
        // Four sums, so that no product waits long for the last.
        __m512i parts[4]{_mm512_load_si512(&stage.hidden_bias[16 * v])};
#pragma GCC unroll 16
        for (int group = 0; group < channels / 4; ++group) {
            parts[group % 4] =
                _mm512_dpbusd_epi32(parts[group % 4], _mm512_set1_epi32(groups[group]), hidden[group * vectors + v]);
        }
        __m512i units = _mm512_add_epi32(_mm512_add_epi32(parts[0], parts[1]), _mm512_add_epi32(parts[2], parts[3]));
        units = _mm512_min_epi32(_mm512_max_epi32(units, _mm512_setzero_si512()),
                                 _mm512_set1_epi32(hidden_most << hidden_shift));
        // The high half of each unit is zero, so it does not matter what the pairwise product finds beside its weight.
        const auto* const output = &stage.output[16 * v];
        const __m512i widened = _mm512_permutexvar_epi16(
            _mm512_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15),
            _mm512_inserti64x4(_mm512_setzero_si512(), _mm256_load_si256(reinterpret_cast<const __m256i*>(output)), 0));
        total = _mm512_add_epi32(total, _mm512_madd_epi16(_mm512_srli_epi32(units, hidden_shift), widened));
    }
    alignas(64) std::array<std::int32_t, 16> lanes;
    _mm512_store_si512(lanes.data(), total);
    std::int32_t sum = stage.output_bias;
    for (const std::int32_t lane : lanes) sum += lane;
    return sum;
}

}  // namespace merel

#pragma GCC diagnostic pop
#endif
