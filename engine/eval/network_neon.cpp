#include "engine/eval/network.hpp"

#ifdef __aarch64__
#include <arm_neon.h>

namespace merel {
namespace {

static_assert(quarter == 16 && hidden_units % 8 == 0);

// From the weights of four units for one group of channels to those for the next group.
constexpr int group_stride = StageWeights::place_of(4, 0);

inline uint8x16_t factor_of(uint8x16_t sum) {
    return vminq_u8(vqsubq_u8(sum, vdupq_n_u8(factor_zero)), vdupq_n_u8(factor_most));
}

// A quarter in each vector.
inline int8x16x4_t active_channels(const Weights& weights, const Features& features) {
    // The low weights' sum is what the bytes' sum has beyond the high weights'.
    uint8x16_t bytes[4]{};
    uint8x16_t high[4]{};
#pragma GCC unroll 16
    for (int i = 0; i < std::ssize(features.rows); ++i) {
        const std::int8_t* const row = weights.rows[features.rows[i]].data();
#pragma GCC unroll 4
        for (int part = 0; part < 4; ++part) {
            const int turned = (part + turn_of(i) / quarter) % 4;
            const uint8x16_t both = vreinterpretq_u8_s8(vld1q_s8(row + quarter * part));
            bytes[turned] = vaddq_u8(bytes[turned], both);
            high[turned] = vsraq_n_u8(high[turned], both, 4);
        }
    }
    int8x16x4_t active;
#pragma GCC unroll 4
    for (int part = 0; part < 4; ++part) {
        const uint8x16_t first = factor_of(vsubq_u8(bytes[part], vshlq_n_u8(high[part], 4)));
        const uint8x16_t second = factor_of(high[part]);
        const uint8x8_t low_half = vshrn_n_u16(vmull_u8(vget_low_u8(first), vget_low_u8(second)), product_shift);
        active.val[part] = vreinterpretq_s8_u8(vshrn_high_n_u16(low_half, vmull_high_u8(first, second), product_shift));
    }
    return active;
}

// Adds what the four units from `first` on give to the output. `products` lack the bias.
inline int32x4_t add_output(int32x4_t total, const StageWeights& stage, int first, int32x4_t products) {
    const int32x4_t units = vaddq_s32(products, vld1q_s32(&stage.hidden_bias[first]));
    const uint16x4_t active = vmin_u16(vqshrun_n_s32(units, hidden_shift), vdup_n_u16(hidden_most));
    return vmlal_s16(total, vreinterpret_s16_u16(active), vld1_s16(&stage.output[first]));
}

}  // namespace

std::int32_t propagate_neon(const Weights& weights, const Features& features) {
    const int8x16x4_t active = active_channels(weights, features);
    // Each group of four channels, once for each of four units.
    int8x16_t groups[channels / 4];
#pragma GCC unroll 4
    for (int part = 0; part < 4; ++part) {
        const int32x4_t four = vreinterpretq_s32_s8(active.val[part]);
        groups[4 * part] = vreinterpretq_s8_s32(vdupq_laneq_s32(four, 0));
        groups[4 * part + 1] = vreinterpretq_s8_s32(vdupq_laneq_s32(four, 1));
        groups[4 * part + 2] = vreinterpretq_s8_s32(vdupq_laneq_s32(four, 2));
        groups[4 * part + 3] = vreinterpretq_s8_s32(vdupq_laneq_s32(four, 3));
    }

    const StageWeights& stage = weights.stages[features.stage];
    int32x4_t total = vdupq_n_s32(0);
#pragma GCC unroll 1
    for (int first = 0; first < hidden_units; first += 4) {
        const std::int8_t* const hidden = &stage.hidden[StageWeights::place_of(0, first)];
        // Two lanes for each unit.
        int32x4_t low_units = vdupq_n_s32(0);
        int32x4_t high_units = vdupq_n_s32(0);
#pragma GCC unroll 4
        for (int part = 0; part < 4; ++part) {
            // Four products fit 16 bits.
            int16x8_t low = vdupq_n_s16(0);
            int16x8_t high = vdupq_n_s16(0);
#pragma GCC unroll 4
            for (int group = 4 * part; group < 4 * part + 4; ++group) {
                const int8x16_t factors = vld1q_s8(hidden + group * group_stride);
                low = vmlal_s8(low, vget_low_s8(factors), vget_low_s8(groups[group]));
                high = vmlal_high_s8(high, factors, groups[group]);
            }
            low_units = vpadalq_s16(low_units, low);
            high_units = vpadalq_s16(high_units, high);
        }
        total = add_output(total, stage, first, vpaddq_s32(low_units, high_units));
    }
    return stage.output_bias + vaddvq_s32(total);
}

#ifdef MEREL_NEON_DOT
#ifndef __ARM_FEATURE_DOTPROD
[[gnu::target("arch=armv8.2-a+dotprod")]]
#endif
std::int32_t
propagate_neon_dot(const Weights& weights, const Features& features) {
    const int8x16x4_t active = active_channels(weights, features);
    const StageWeights& stage = weights.stages[features.stage];
    constexpr int vectors = hidden_units / 4;
    int32x4_t units[vectors]{};
#pragma GCC unroll 1
    for (int part = 0; part < 4; ++part) {
#pragma GCC unroll 8
        for (int v = 0; v < vectors; ++v) {
            const std::int8_t* const hidden = &stage.hidden[StageWeights::place_of(quarter * part, 4 * v)];
            units[v] = vdotq_laneq_s32(units[v], vld1q_s8(hidden), active.val[part], 0);
            units[v] = vdotq_laneq_s32(units[v], vld1q_s8(hidden + group_stride), active.val[part], 1);
            units[v] = vdotq_laneq_s32(units[v], vld1q_s8(hidden + 2 * group_stride), active.val[part], 2);
            units[v] = vdotq_laneq_s32(units[v], vld1q_s8(hidden + 3 * group_stride), active.val[part], 3);
        }
    }
    int32x4_t total = vdupq_n_s32(0);
#pragma GCC unroll 8
    for (int v = 0; v < vectors; ++v) total = add_output(total, stage, 4 * v, units[v]);
    return stage.output_bias + vaddvq_s32(total);
}
#endif

}  // namespace merel
#endif
