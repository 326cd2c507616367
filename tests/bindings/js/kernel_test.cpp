// The SIMD128 kernel against the scalar one, in Node. GoogleTest is not built for WebAssembly.
#include <cstdio>

#include "tests/support/network_inputs.hpp"

int main() {
    using namespace merel;
    constexpr int trials = 100'000;
    if (fastest_kernel() != propagate_simd128) {
        std::puts("the search does not use the SIMD128 kernel");
        return 1;
    }
    std::mt19937_64 random{6};
    const auto extreme = test::extreme_weights(random);
    for (int trial = 0; trial < trials; ++trial) {
        const Weights& weights = trial % 2 == 0 ? trained_weights(Variant::nine) : *extreme;
        const Features features = test::scattered_features(random);
        const std::int32_t vector = propagate_simd128(weights, features);
        if (const std::int32_t scalar = propagate_scalar(weights, features); vector != scalar) {
            std::printf("trial %d: SIMD128 gives %d, and the scalar kernel %d\n", trial, vector, scalar);
            return 1;
        }
    }
    std::printf("SIMD128 equals the scalar kernel on %d positions\n", trials);
}
