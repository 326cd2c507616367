#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "engine/eval/network.hpp"
#include "engine/tables/solver/work_table.hpp"

namespace merel::pocket {

// Teaches a network how long the decided positions take.
class PliesTrainer {
public:
    explicit PliesTrainer(std::uint64_t seed) : seed_(seed) {}

    void take_samples(const tables::WorkTable& table, int threads);
    // on_progress() gets the part that is done.
    [[nodiscard]] std::unique_ptr<Weights> train(const Weights& start, const std::function<void(double)>& on_progress);

private:
    struct Sample {
        std::uint64_t key : 56;  // without the side
        std::uint64_t wins : 1;
        std::int64_t haste : 2;  // 1 if it is quick, -1 if it takes over twice as long as that
    };

    std::uint64_t seed_;
    std::vector<Sample> samples_;
};

}  // namespace merel::pocket
