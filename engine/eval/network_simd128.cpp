#include "engine/eval/network.hpp"

#ifdef __wasm_simd128__
#include <wasm_simd128.h>

namespace merel {

std::int32_t propagate_simd128(const Weights& weights, const Features& features) {
    static_assert(quarter == 16 && hidden_units % 16 == 0);
    // The low weights' sum is what the bytes' sum has beyond the high weights'.
    v128_t bytes[4]{};
    v128_t high[4]{};
#pragma unroll
    for (int i = 0; i < std::ssize(features.rows); ++i) {
        const std::int8_t* const row = weights.rows[features.rows[i]].data();
#pragma unroll
        for (int part = 0; part < 4; ++part) {
            const int turned = (part + turn_of(i) / quarter) % 4;
            const v128_t both = wasm_v128_load(row + quarter * part);
            bytes[turned] = wasm_i8x16_add(bytes[turned], both);
            high[turned] = wasm_i8x16_add(high[turned], wasm_u8x16_shr(both, 4));
        }
    }

    // WebAssembly multiplies words, not bytes. So each group of four channels is split: 0 and 2, then 1 and 3.
    alignas(16) std::array<std::int32_t, channels / 4> even;
    alignas(16) std::array<std::int32_t, channels / 4> odd;
    const auto factor_of = [](v128_t sum) {
        return wasm_u8x16_min(wasm_u8x16_sub_sat(sum, wasm_i8x16_splat(factor_zero)), wasm_i8x16_splat(factor_most));
    };
    const auto product_of = [](v128_t a, v128_t b) { return wasm_u16x8_shr(wasm_i16x8_mul(a, b), product_shift); };
#pragma unroll
    for (int part = 0; part < 4; ++part) {
        const v128_t first = factor_of(wasm_i8x16_sub(bytes[part], wasm_i8x16_shl(high[part], 4)));
        const v128_t second = factor_of(high[part]);
        const v128_t mask = wasm_i16x8_splat(0xFF);
        wasm_v128_store(&even[4 * part], product_of(wasm_v128_and(first, mask), wasm_v128_and(second, mask)));
        wasm_v128_store(&odd[4 * part], product_of(wasm_u16x8_shr(first, 8), wasm_u16x8_shr(second, 8)));
    }

    // These loops stay loops: V8 moves all of a block's loads to its start, and would run out of registers.
    const StageWeights& stage = weights.stages[features.stage];
    v128_t total{};
#pragma nounroll
    for (int first = 0; first < hidden_units; first += 16) {
        // A weight is widened by leaving it in the high byte of a word, which makes these sums 256 times too large.
        v128_t units[4]{};
#pragma nounroll
        for (int group = 0; group < channels / 4; ++group) {
            const auto* const hidden =
                reinterpret_cast<const v128_t*>(&stage.hidden[4 * (group * hidden_units + first)]);
            const v128_t evens = wasm_v128_load32_splat(&even[group]);
            const v128_t odds = wasm_v128_load32_splat(&odd[group]);
#pragma unroll
            for (int v = 0; v < 4; ++v) {
                const v128_t low_products = wasm_i32x4_dot_i16x8(wasm_i16x8_shl(hidden[v], 8), evens);
                const v128_t high_products =
                    wasm_i32x4_dot_i16x8(wasm_v128_and(hidden[v], wasm_i16x8_splat(-256)), odds);
                units[v] = wasm_i32x4_add(units[v], wasm_i32x4_add(low_products, high_products));
            }
        }
        const auto shifted = [&](int v) {
            const v128_t bias = wasm_v128_load(&stage.hidden_bias[first + 4 * v]);
            return wasm_i32x4_shr(wasm_i32x4_add(wasm_i32x4_shr(units[v], 8), bias), hidden_shift);
        };
#pragma unroll
        for (int v = 0; v < 4; v += 2) {
            const v128_t packed = wasm_u16x8_narrow_i32x4(shifted(v), shifted(v + 1));
            const v128_t active = wasm_u16x8_min(packed, wasm_i16x8_splat(hidden_most));
            total = wasm_i32x4_add(total, wasm_i32x4_dot_i16x8(active, wasm_v128_load(&stage.output[first + 4 * v])));
        }
    }
    total = wasm_i32x4_add(total, wasm_i32x4_shuffle(total, total, 2, 3, 0, 1));
    return stage.output_bias + wasm_i32x4_extract_lane(total, 0) + wasm_i32x4_extract_lane(total, 1);
}

}  // namespace merel
#endif
