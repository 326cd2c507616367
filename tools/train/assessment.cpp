#include "tools/train/assessment.hpp"

#include <cmath>

namespace merel::train {

std::array<Assessment, 2> assess(const Weights& weights, Variant variant, std::span<const Sample> samples) {
    const Evaluator evaluator{weights};
    std::array<Assessment, 2> phases{};
    for (const Sample& sample : samples) {
        const learning::Example example = example_from(sample, variant, 0);
        const Score score = evaluator(example.features);
        const int guess = score > winning_lead ? 1 : score < -winning_lead ? -1 : 0;
        Assessment& phase = phases[sample.position(variant).hands() > 0 ? 0 : 1];
        ++phase.positions;
        phase.log_loss -= std::log(std::max(learning::chance_of(example.result, score), 1e-6F));
        phase.wrong += guess != example.result ? 1 : 0;
    }
    for (Assessment& phase : phases) {
        const auto size = static_cast<double>(std::max<std::size_t>(phase.positions, 1));
        phase.log_loss /= size;
        phase.wrong /= size;
    }
    return phases;
}

}  // namespace merel::train
