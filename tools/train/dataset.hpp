#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <vector>

#include "engine/eval/network.hpp"
#include "engine/platform/memory.hpp"
#include "tools/train/sample.hpp"

namespace merel::train {

struct DatasetSettings {
    std::filesystem::path tables;
    std::uint64_t seed = 1;
    std::size_t games = 0;
    int threads = 1;  // does not affect the result
    Variant variant = Variant::nine;
};

// Distinct positions from playouts, labelled by the solved tables, with flying on and off.
class Dataset {
public:
    // Plays with these weights. Throws if a table is missing.
    Dataset(const Weights& weights, const DatasetSettings& settings);

    // In the order of the tables.
    [[nodiscard]] std::span<const Sample> training() const { return {static_cast<Sample*>(memory_->data()), size_}; }
    [[nodiscard]] std::span<const Sample> held_out() const { return held_out_; }

private:
    // Gigabytes that are read in scattered order, so they are worth huge pages.
    std::unique_ptr<platform::LargeBuffer> memory_;
    std::size_t size_ = 0;
    std::vector<Sample> held_out_;
};

}  // namespace merel::train
