#pragma once

#include <array>
#include <span>

#include "tools/train/objective.hpp"

namespace merel::train {

// How well weights predict exact results without any search.
struct Assessment {
    std::size_t positions = 0;
    double log_loss = 0;  // mean, in nats
    double wrong = 0;     // the share whose likeliest result is not the true one
};

// Placing, then with empty hands.
[[nodiscard]] std::array<Assessment, 2> assess(const Weights& weights, std::span<const Sample> samples);

}  // namespace merel::train
