#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>

#include "engine/eval/features.hpp"

// The quantised network. Each byte of a row holds two weights of four bits. A position's nine rows are summed, which
// gives every channel two factors; its value is their product. The stage's hidden layer and its output follow.
// The four sides share their rows: side k adds its row turned by k quarters of the channels.
namespace merel {

inline constexpr int channels = 64;
inline constexpr int quarter = channels / side_patterns;
inline constexpr int hidden_units = 16;

inline constexpr int factor_zero = 59;   // is taken from a sum of weights,
inline constexpr int factor_most = 31;   // which is then clipped to 0..this
inline constexpr int product_shift = 3;  // the product of two factors is divided by this power of two

inline constexpr int channel_one = 127;  // the integer that stands for 1.0 in a channel, which never exceeds it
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

using WeightRow = std::array<std::int8_t, channels>;

// Each file in engine/eval/networks holds exactly these bytes, little-endian.
struct alignas(64) Weights {
    std::array<WeightRow, row_count> rows;
    std::array<StageWeights, stage_count> stages;
};
static_assert(sizeof(Weights) <= 3'000'000);  // NOLINT(bugprone-sizeof-expression): a budget, not a mistake

// The games that have a network. Morabaraba shares that of Twelve Men's Morris.
inline constexpr std::array trained_variants{Variant::nine, Variant::lasker, Variant::twelve};
[[nodiscard]] constexpr Variant network_of(Variant variant) {
    return has_diagonals(variant) ? Variant::twelve : variant;
}

// Null in a build that leaves the game out.
[[nodiscard]] const Weights* built_in_weights(Variant variant);
// Throws std::invalid_argument in such a build.
[[nodiscard]] const Weights& trained_weights(Variant variant);

// The rows after the patterns' are few, and stay in the cache.
[[gnu::always_inline]] inline void prefetch_rows(const Weights& weights, const Features& features) {
#pragma GCC unroll 7
    for (int i = 0; i < pattern_count; ++i) __builtin_prefetch(&weights.rows[features.rows[i]]);
}

// By how many channels the i-th row of the features is turned.
[[nodiscard]] constexpr int turn_of(int i) { return i < side_patterns ? i * quarter : 0; }

// From the low four bits of the rows' bytes, and from the high four.
using Factors = std::array<std::array<std::uint8_t, channels>, 2>;

[[nodiscard]] inline Factors factors_of(const Weights& weights, const Features& features) {
    // Eight channels to a word. No sum outgrows its byte.
    constexpr int words = channels / 8;
    constexpr std::uint64_t low_bits = 0x0F0F0F0F0F0F0F0F;
    std::array<std::array<std::uint64_t, words>, 2> packed{};
#pragma GCC unroll 16
    for (int i = 0; i < std::ssize(features.rows); ++i) {
#pragma GCC unroll 8
        for (int word = 0; word < words; ++word) {
            std::uint64_t both = 0;
            std::memcpy(&both, &weights.rows[features.rows[i]][(8 * word + channels - turn_of(i)) % channels],
                        sizeof both);
            packed[0][word] += both & low_bits;
            packed[1][word] += both >> 4 & low_bits;
        }
    }
    auto factors = std::bit_cast<Factors>(packed);
    for (auto& sums : factors) {
        for (std::uint8_t& sum : sums) {
            sum = std::clamp<std::uint8_t>(sum, factor_zero, factor_zero + factor_most) - factor_zero;
        }
    }
    return factors;
}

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

// The same for positions that share a context, by their keys.
inline constexpr std::size_t most_in_batch = 32;
using BatchKernel = void (*)(const Weights&, const Context&, std::span<const Key> keys, std::int32_t* sums);
#ifdef __x86_64__
void batch_avx2(const Weights& weights, const Context& context, std::span<const Key> keys, std::int32_t* sums);
void batch_avx512(const Weights& weights, const Context& context, std::span<const Key> keys, std::int32_t* sums);
#endif
[[nodiscard]] BatchKernel batch_kernel_of(Kernel kernel);

}  // namespace merel
