#pragma once

#include <functional>
#include <memory>

#include "engine/learning/loss.hpp"

namespace merel::learning {

// Gives the example of this number. It may vary it by the random bits.
using ExampleAt = std::function<Example(std::size_t number, std::uint32_t variation)>;

// The network of engine/eval/network.hpp, and how it learns. It comes out the same on every processor.
class Model {
public:
    static constexpr std::size_t usual_batch = 1 << 15;

    explicit Model(std::uint64_t seed);
    Model(std::uint64_t seed, const Weights& start);
    ~Model();
    Model(const Model&) = delete;
    Model& operator=(const Model&) = delete;

    // From one batch of examples, asked for in order. The rate is a part of the highest.
    void learn(std::size_t count, const ExampleAt& example_at, float rate);

    [[nodiscard]] const Weights& weights() const;

    struct State;

private:
    std::unique_ptr<State> state_;
};

}  // namespace merel::learning
