#pragma once

#include <memory>

#include "engine/eval/network.hpp"
#include "tests/support/scattered.hpp"

namespace merel::test {

inline Features scattered_features(std::mt19937_64& random) {
    const Position position = scattered_position(random);
    const bool flying = random() % 2 == 0;
    return features_of(position, flying, static_cast<int>(random() % 70));
}

// Weights at the ends of their ranges, where a vector path would saturate or overflow if it could.
inline std::unique_ptr<Weights> extreme_weights(std::mt19937_64& random) {
    auto weights = std::make_unique<Weights>(trained_weights(Variant::nine));
    for (WeightRow& row : weights->rows) {
        // The highest sums in every other channel, and all kinds between them.
        for (int channel = 0; channel < channels; channel += 2) row[channel] = -1;
    }
    for (StageWeights& stage : weights->stages) {
        for (auto& weight : stage.hidden) weight = random() % 2 == 0 ? weight_one : -weight_one;
        for (auto& weight : stage.output) weight = random() % 2 == 0 ? 13000 : -13000;
    }
    return weights;
}

}  // namespace merel::test
