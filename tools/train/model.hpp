#pragma once

#include <memory>
#include <random>
#include <vector>

#include "tools/train/objective.hpp"

namespace merel::train {

// The network of engine/eval/network.hpp in floating point, and how it learns.
class Model {
public:
    explicit Model(std::uint64_t seed);
    ~Model();
    Model(const Model&) = delete;
    Model& operator=(const Model&) = delete;

    // Learns from this many examples, going over the samples in random order at a rate that falls to nothing.
    void fit(std::vector<Sample>& samples, std::uint64_t examples);

    // In stones.
    [[nodiscard]] float score(const Features& features) const;
    [[nodiscard]] std::unique_ptr<Weights> quantised() const;

    struct Parameters;

private:
    std::mt19937_64 random_;
    std::unique_ptr<Parameters> parameters_;
};

}  // namespace merel::train
