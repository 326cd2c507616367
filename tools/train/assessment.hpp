#pragma once

#include <array>
#include <cstdint>
#include <ostream>
#include <span>

#include "engine/tables/tablebase.hpp"
#include "tools/train/objective.hpp"

namespace merel::train {

// How well weights predict exact results without any search.
struct Assessment {
    std::size_t positions = 0;
    double log_loss = 0;  // mean, in nats
    double wrong = 0;     // the share whose likeliest result is not the true one
};

// Placing, then with empty hands.
[[nodiscard]] std::array<Assessment, 2> assess(const Weights& weights, Variant variant,
                                               std::span<const Sample> samples);

// Searches so many positions from games, and writes how well chances() of their scores foretells the exact results,
// and the constants that would do so best. Throws if a table is missing.
void write_calibration(std::ostream& out, const Tablebase& tables, std::uint64_t seed, std::size_t positions);

}  // namespace merel::train
