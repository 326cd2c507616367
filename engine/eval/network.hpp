#pragma once

#include <array>
#include <cstdint>

#include "engine/eval/features.hpp"

// The quantised network. A position's nine rows are summed and clipped to 0..127; the stage's hidden layer and its
// output follow. The four sides share their rows: side k adds its row turned by k quarters of the channels.
namespace merel {

inline constexpr int channels = 64;
inline constexpr int quarter = channels / side_patterns;
inline constexpr int hidden_units = 32;

inline constexpr int channel_one = 127;  // the integer that stands for 1.0 in a row
inline constexpr int weight_one = 64;  // likewise in the hidden layer, and the largest there: four products fit 16 bits
inline constexpr int hidden_shift = 5;    // a unit's sum is divided by this power of two
inline constexpr int hidden_most = 2047;  // and clipped to 0..this, so that the output fits 32 bits
inline constexpr int output_shift = 13;   // from the output's sum to a Score

struct alignas(64) StageWeights {
    // By group of four channels, then unit, then channel: the order in which vector instructions multiply.
    std::array<std::int8_t, channels * hidden_units> hidden;
    std::array<std::int32_t, hidden_units> hidden_bias;
    std::array<std::int16_t, hidden_units> output;
    std::int32_t output_bias;

    [[nodiscard]] static constexpr int place_of(int channel, int unit) {
        return (channel / 4 * hidden_units + unit) * 4 + channel % 4;
    }
};

// engine/eval/weights.bin holds exactly these bytes, little-endian.
struct alignas(64) Weights {
    std::array<std::array<std::int8_t, channels>, row_count> rows;
    std::array<StageWeights, stage_count> stages;
};
static_assert(sizeof(Weights) <= 4'000'000);  // NOLINT(bugprone-sizeof-expression): a budget, not a mistake

[[nodiscard]] const Weights& trained_weights();

// Each returns the output's sum, and all return the same.
using Kernel = std::int32_t (*)(const Weights&, const Features&);
[[nodiscard]] std::int32_t propagate_scalar(const Weights& weights, const Features& features);
#ifdef __x86_64__
[[nodiscard]] std::int32_t propagate_avx2(const Weights& weights, const Features& features);
[[nodiscard]] std::int32_t propagate_avx512(const Weights& weights, const Features& features);
#endif
#ifdef __aarch64__
[[nodiscard]] std::int32_t propagate_neon(const Weights& weights, const Features& features);
// GCC can compile one function for a newer processor. Older versions of clang hide the intrinsics then.
#if defined(__ARM_FEATURE_DOTPROD) || !defined(__clang__)
#define MEREL_NEON_DOT
[[nodiscard]] std::int32_t propagate_neon_dot(const Weights& weights, const Features& features);
#endif
#endif
#ifdef __wasm_simd128__
[[nodiscard]] std::int32_t propagate_simd128(const Weights& weights, const Features& features);
#endif

enum class InstructionSet : std::uint8_t { scalar, avx2, avx512, simd128, neon, neon_dot };

// Null if this processor cannot run it.
[[nodiscard]] Kernel kernel_for(InstructionSet set);
[[nodiscard]] Kernel fastest_kernel();

}  // namespace merel
