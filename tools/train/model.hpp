#pragma once

#include <memory>
#include <span>
#include <vector>

#include "engine/eval/network.hpp"
#include "tools/train/sample.hpp"

namespace merel::train {

// A stretch of training. The rate is a part of the highest, and goes straight from the first to the last.
struct Lesson {
    std::uint64_t examples = 0;
    float first_rate = 1;
    float last_rate = 0;
};

// The network of engine/eval/network.hpp, and how it learns.
class Model {
public:
    Model(std::uint64_t seed, Variant variant);
    ~Model();
    Model(const Model&) = delete;
    Model& operator=(const Model&) = delete;

    // Draws equally from each set, in scattered order and as often as it takes. None may be empty.
    void fit(const std::vector<std::span<const Sample>>& sets, const Lesson& lesson);

    [[nodiscard]] const Weights& weights() const;

    struct State;

private:
    std::unique_ptr<State> state_;
};

}  // namespace merel::train
