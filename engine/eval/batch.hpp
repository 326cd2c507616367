#pragma once

#include "engine/eval/network.hpp"

namespace merel {

// The BatchKernel of a kernel. Inlined into a function for the kernel's processor, it orients with its instructions
// too. The network mostly waits for its weights to come from memory, so all are asked for before any is used.
template <Kernel propagate>
void propagate_batch(const Weights& weights, const Context& context, std::span<const Key> keys, std::int32_t* sums) {
    std::array<Features, most_in_batch> features;
    for (std::size_t i = 0; i < keys.size(); ++i) {
        write_features(features[i], Position::from_key(keys[i]), context);
        prefetch_rows(weights, features[i]);
    }
    for (std::size_t i = 0; i < keys.size(); ++i) sums[i] = propagate(weights, features[i]);
}

}  // namespace merel
