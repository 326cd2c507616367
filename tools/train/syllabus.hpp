#pragma once

#include <filesystem>
#include <memory>
#include <ostream>

#include "engine/eval/network.hpp"

namespace merel::train {

struct TrainingSettings {
    std::filesystem::path tables;
    std::uint64_t seed = 1;
    int effort = 100;  // in percent; beyond 100 it learns for longer, from no more games
    int threads = 1;   // does not affect the result
    Variant variant = Variant::nine;
};

// From random weights to trained ones. Throws if a table is missing.
[[nodiscard]] std::unique_ptr<Weights> train_weights(const TrainingSettings& settings, std::ostream& progress);

}  // namespace merel::train
