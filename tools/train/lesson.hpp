#pragma once

#include <span>
#include <vector>

#include "engine/learning/model.hpp"
#include "tools/train/sample.hpp"

namespace merel::train {

// A stretch of training. The rate is a part of the highest, and goes straight from the first to the last.
struct Lesson {
    std::uint64_t examples = 0;
    float first_rate = 1;
    float last_rate = 0;
};

// Draws equally from each set, in scattered order and as often as it takes. None may be empty.
void teach(learning::Model& model, Variant variant, const std::vector<std::span<const Sample>>& sets,
           const Lesson& lesson);

}  // namespace merel::train
