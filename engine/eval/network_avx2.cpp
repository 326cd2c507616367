#include "engine/eval/network.hpp"

#ifdef __x86_64__
#include <immintrin.h>

namespace merel {

[[gnu::target("avx2")]] std::int32_t propagate_avx2(const Weights& weights, const Features& features) {
    static_assert(quarter == 16 && hidden_units % 16 == 0);
    __m256i sums[4]{};
#pragma GCC unroll 16
    for (std::size_t i = 0; i < features.rows.size(); ++i) {
        const auto* const row = reinterpret_cast<const __m128i*>(weights.rows[features.rows[i]].data());
#pragma GCC unroll 4
        for (std::size_t part = 0; part < 4; ++part) {
            __m256i& sum = sums[(part + (i < side_patterns ? i : 0)) % 4];
            sum = _mm256_add_epi16(sum, _mm256_cvtepi8_epi16(_mm_load_si128(row + part)));
        }
    }

    // Packing saturates at 127 and interleaves the 128-bit lanes, which the permutation undoes.
    alignas(32) std::array<std::int32_t, channels / 4> groups;
    for (int half = 0; half < 2; ++half) {
        const __m256i packed = _mm256_permute4x64_epi64(_mm256_packs_epi16(sums[2 * half], sums[2 * half + 1]), 0xD8);
        _mm256_store_si256(reinterpret_cast<__m256i*>(groups.data()) + half,
                           _mm256_max_epi8(packed, _mm256_setzero_si256()));
    }
    // Broadcasts from memory are free; the shuffles that the compiler would make of them are not.
    asm("" : "+m"(groups));

    constexpr int vectors = hidden_units / 8;
    const StageWeights& stage = weights.stages[features.stage];
    const auto* const hidden = reinterpret_cast<const __m256i*>(stage.hidden.data());
    __m256i units[vectors];
    for (int v = 0; v < vectors; ++v)
        units[v] = _mm256_load_si256(reinterpret_cast<const __m256i*>(&stage.hidden_bias) + v);
#pragma GCC unroll 8
    for (int group = 0; group < channels / 4; group += 2) {
        const __m256i first = _mm256_set1_epi32(groups[group]);
        const __m256i second = _mm256_set1_epi32(groups[group + 1]);
#pragma GCC unroll 8
        for (int v = 0; v < vectors; ++v) {
            const __m256i products = _mm256_add_epi16(_mm256_maddubs_epi16(first, hidden[group * vectors + v]),
                                                      _mm256_maddubs_epi16(second, hidden[(group + 1) * vectors + v]));
            units[v] = _mm256_add_epi32(units[v], _mm256_madd_epi16(products, _mm256_set1_epi16(1)));
        }
    }

    __m256i total = _mm256_setzero_si256();
    for (int v = 0; v < vectors; v += 2) {
        const __m256i packed = _mm256_packus_epi32(_mm256_srai_epi32(units[v], hidden_shift),
                                                   _mm256_srai_epi32(units[v + 1], hidden_shift));
        const __m256i active = _mm256_min_epu16(_mm256_permute4x64_epi64(packed, 0xD8), _mm256_set1_epi16(hidden_most));
        total =
            _mm256_add_epi32(total, _mm256_madd_epi16(active, reinterpret_cast<const __m256i*>(&stage.output)[v / 2]));
    }
    __m128i sum = _mm_add_epi32(_mm256_castsi256_si128(total), _mm256_extracti128_si256(total, 1));
    sum = _mm_add_epi32(sum, _mm_shuffle_epi32(sum, 0x4E));
    sum = _mm_add_epi32(sum, _mm_shuffle_epi32(sum, 0xB1));
    return stage.output_bias + _mm_cvtsi128_si32(sum);
}

}  // namespace merel
#endif
