#include "engine/eval/network.hpp"

#include <stdexcept>
#include <string>

#include "engine/eval/batch.hpp"
#include "engine/platform/cores.hpp"

namespace merel {

const Weights& trained_weights(Variant variant) {
    if (const Weights* const weights = built_in_weights(variant)) return *weights;
    throw std::invalid_argument{"MEREL_GAMES has left " + std::string{row_of(variant).name} + " out of this build"};
}

std::int32_t propagate_scalar(const Weights& weights, const Features& features) {
    const Factors factors = factors_of(weights, features);
    const StageWeights& stage = weights.stages[features.stage];
    std::array<std::int32_t, hidden_units> units = stage.hidden_bias;
    for (int channel = 0; channel < channels; ++channel) {
        const int active = factors[0][channel] * factors[1][channel] >> product_shift;
        if (active == 0) continue;
        const std::int8_t* const column = &stage.hidden[StageWeights::place_of(channel, 0)];
        for (int unit = 0; unit < hidden_units; ++unit) units[unit] += active * column[4 * unit];
    }

    std::int32_t total = stage.output_bias;
    for (int unit = 0; unit < hidden_units; ++unit) {
        total += std::clamp(units[unit] >> hidden_shift, 0, hidden_most) * stage.output[unit];
    }
    return total;
}

Kernel kernel_for(InstructionSet set) {
#ifdef __x86_64__
    if (set == InstructionSet::avx512 && __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vnni"))
        return propagate_avx512;
    if (set == InstructionSet::avx2 && __builtin_cpu_supports("avx2")) return propagate_avx2;
#endif
#ifdef __aarch64__
    if (set == InstructionSet::neon) return propagate_neon;
#endif
#ifdef MEREL_NEON_DOT
    if (set == InstructionSet::neon_dot && platform::has_dot_product()) return propagate_neon_dot;
#endif
#ifdef __wasm_simd128__
    if (set == InstructionSet::simd128) return propagate_simd128;
#endif
    return set == InstructionSet::scalar ? propagate_scalar : nullptr;
}

Kernel fastest_kernel() {
    for (const InstructionSet set : {InstructionSet::avx512, InstructionSet::avx2, InstructionSet::neon_dot,
                                     InstructionSet::neon, InstructionSet::simd128}) {
        if (const Kernel kernel = kernel_for(set)) return kernel;
    }
    return propagate_scalar;
}

BatchKernel batch_kernel_of([[maybe_unused]] Kernel kernel) {
#ifdef __x86_64__
    if (kernel == propagate_avx512) return batch_avx512;
    if (kernel == propagate_avx2) return batch_avx2;
#endif
#ifdef __aarch64__
    if (kernel == propagate_neon) return propagate_batch<propagate_neon>;
#endif
#ifdef MEREL_NEON_DOT
    if (kernel == propagate_neon_dot) return propagate_batch<propagate_neon_dot>;
#endif
#ifdef __wasm_simd128__
    if (kernel == propagate_simd128) return propagate_batch<propagate_simd128>;
#endif
    return propagate_batch<propagate_scalar>;
}

}  // namespace merel
