#include "engine/eval/batch.hpp"

#ifdef __x86_64__
#include <immintrin.h>

namespace merel {
namespace {

// The low weights' sum is what the bytes' sum has beyond the high weights'.
struct Sums {
    __m256i bytes;
    __m256i high;
};

[[gnu::target("avx2")]] inline __m256i factor_of(__m256i sum) {
    return _mm256_min_epu8(_mm256_subs_epu8(sum, _mm256_set1_epi8(factor_zero)), _mm256_set1_epi8(factor_most));
}

[[gnu::target("avx2")]] inline __m256i channels_of(const Sums& sums) {
    const __m256i carried = _mm256_and_si256(_mm256_slli_epi16(sums.high, 4), _mm256_set1_epi8(-16));
    const __m256i first = factor_of(_mm256_sub_epi8(sums.bytes, carried));
    const __m256i second = factor_of(sums.high);
    // Bytes are multiplied in pairs, so one of each pair is masked out.
    const __m256i odd_bytes = _mm256_set1_epi16(-256);
    const __m256i even = _mm256_maddubs_epi16(_mm256_andnot_si256(odd_bytes, first), second);
    const __m256i odd = _mm256_maddubs_epi16(_mm256_and_si256(odd_bytes, first), second);
    return _mm256_or_si256(_mm256_srli_epi16(even, product_shift),
                           _mm256_and_si256(_mm256_slli_epi16(odd, 8 - product_shift), odd_bytes));
}

}  // namespace

[[gnu::target("avx2")]] std::int32_t propagate_avx2(const Weights& weights, const Features& features) {
    static_assert(quarter == 16 && hidden_units % 16 == 0);
    // Rows turned by an odd number of quarters straddle the two registers, so they are summed apart and turned once.
    Sums sums[2][2]{};
#pragma GCC unroll 16
    for (int i = 0; i < std::ssize(features.rows); ++i) {
        const auto* const row = reinterpret_cast<const __m256i*>(weights.rows[features.rows[i]].data());
        const int quarters = turn_of(i) / quarter;
#pragma GCC unroll 2
        for (int half = 0; half < 2; ++half) {
            Sums& sum = sums[quarters % 2][(half + quarters / 2) % 2];
            sum.bytes = _mm256_add_epi8(sum.bytes, row[half]);
            sum.high =
                _mm256_add_epi8(sum.high, _mm256_and_si256(_mm256_srli_epi16(row[half], 4), _mm256_set1_epi8(15)));
        }
    }
    alignas(32) std::array<std::int32_t, channels / 4> groups;
#pragma GCC unroll 2
    for (int half = 0; half < 2; ++half) {
        const Sums& before = sums[1][1 - half];
        const Sums& after = sums[1][half];
        const Sums whole{
            _mm256_add_epi8(sums[0][half].bytes, _mm256_permute2x128_si256(before.bytes, after.bytes, 0x21)),
            _mm256_add_epi8(sums[0][half].high, _mm256_permute2x128_si256(before.high, after.high, 0x21))};
        _mm256_store_si256(reinterpret_cast<__m256i*>(groups.data()) + half, channels_of(whole));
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

[[gnu::target("avx2")]] [[gnu::flatten]] void batch_avx2(const Weights& weights, const Context& context,
                                                         std::span<const Key> keys, std::int32_t* sums) {
    propagate_batch<propagate_avx2>(weights, context, keys, sums);
}

}  // namespace merel
#endif
