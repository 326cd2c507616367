#pragma once

#include <filesystem>
#include <vector>

#include "engine/eval/network.hpp"
#include "tools/train/sample.hpp"

namespace merel::train {

// Distinct positions from searches, with flying on and off, labelled by the solved tables.
struct Dataset {
    std::vector<Sample> training;
    std::vector<Sample> held_out;
};

struct DatasetSettings {
    std::filesystem::path tables;
    std::uint64_t seed = 1;
    std::size_t games = 0;
    int threads = 1;  // does not affect the result
};

// Plays games with these weights. Throws if a table is missing.
[[nodiscard]] Dataset gather(const Weights& weights, const DatasetSettings& settings);

}  // namespace merel::train
