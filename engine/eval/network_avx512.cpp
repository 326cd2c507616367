#include "engine/eval/batch.hpp"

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
    // The low weights' sum is what the bytes' sum has beyond the high weights'.
    __m512i bytes = _mm512_setzero_si512();
    __m512i high = _mm512_setzero_si512();
#pragma GCC unroll 16
    for (int i = 0; i < std::ssize(features.rows); ++i) {
        __m512i row = _mm512_load_si512(weights.rows[features.rows[i]].data());
        if (const int words = turn_of(i) / 8; words != 0) {
            // Only the low three bits of an index count, so they wrap round.
            row = _mm512_permutexvar_epi64(
                _mm512_sub_epi64(_mm512_setr_epi64(8, 9, 10, 11, 12, 13, 14, 15), _mm512_set1_epi64(words)), row);
        }
        bytes = _mm512_add_epi8(bytes, row);
        high = _mm512_add_epi8(high, _mm512_and_si512(_mm512_srli_epi16(row, 4), _mm512_set1_epi8(15)));
    }
    const __m512i low = _mm512_sub_epi8(bytes, _mm512_and_si512(_mm512_slli_epi16(high, 4), _mm512_set1_epi8(-16)));
    const __m512i first =
        _mm512_min_epu8(_mm512_subs_epu8(low, _mm512_set1_epi8(factor_zero)), _mm512_set1_epi8(factor_most));
    const __m512i second =
        _mm512_min_epu8(_mm512_subs_epu8(high, _mm512_set1_epi8(factor_zero)), _mm512_set1_epi8(factor_most));

    // Bytes are multiplied in pairs, so one of each pair is masked out.
    const __m512i odd_bytes = _mm512_set1_epi16(-256);
    const __m512i even = _mm512_maddubs_epi16(_mm512_andnot_si512(odd_bytes, first), second);
    const __m512i odd = _mm512_maddubs_epi16(_mm512_and_si512(odd_bytes, first), second);
    alignas(64) std::array<std::int32_t, channels / 4> groups;
    _mm512_store_si512(groups.data(),
                       _mm512_or_si512(_mm512_srli_epi16(even, product_shift),
                                       _mm512_and_si512(_mm512_slli_epi16(odd, 8 - product_shift), odd_bytes)));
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
    const __m256i half = _mm256_add_epi32(_mm512_castsi512_si256(total), _mm512_extracti64x4_epi64(total, 1));
    __m128i sum = _mm_add_epi32(_mm256_castsi256_si128(half), _mm256_extracti128_si256(half, 1));
    sum = _mm_add_epi32(sum, _mm_shuffle_epi32(sum, 0x4E));
    sum = _mm_add_epi32(sum, _mm_shuffle_epi32(sum, 0xB1));
    return stage.output_bias + _mm_cvtsi128_si32(sum);
}

MEREL_AVX512_TARGET [[gnu::flatten]] void batch_avx512(const Weights& weights, const Context& context,
                                                       std::span<const Key> keys, std::int32_t* sums) {
    propagate_batch<propagate_avx512>(weights, context, keys, sums);
}

}  // namespace merel

#pragma GCC diagnostic pop
#endif
