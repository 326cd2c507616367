#pragma once

#include <ostream>
#include <span>

#include "engine/eval/evaluator.hpp"
#include "engine/search/tuning.hpp"
#include "tools/train/critical.hpp"
#include "tools/train/syllabus.hpp"

namespace merel::train {

struct TuningSettings {
    std::uint64_t seed = 1;
    std::uint64_t nodes = 20'000;  // of each search
    std::size_t rounds = 0;
    int threads = 1;  // does not affect the result
    Evaluator evaluator{trained_weights(Variant::nine)};
};

// Looks for the constants with which the search errs least in these positions, by simultaneous perturbation (SPSA).
[[nodiscard]] Tuning tune(Tuning start, std::span<const CriticalPosition> positions, const TuningSettings& settings);

[[nodiscard]] std::size_t count_errors(const Tuning& tuning, std::span<const CriticalPosition> positions,
                                       const TuningSettings& settings);

// Finds positions of its own, tunes today's constants on them, and writes the new ones with the errors of both.
void write_tuning_run(std::ostream& out, const Tablebase& tables, const TrainingSettings& training,
                      std::uint64_t nodes);

// One line for each constant: its name and its value.
void write_tuning(std::ostream& out, Tuning tuning);

}  // namespace merel::train
