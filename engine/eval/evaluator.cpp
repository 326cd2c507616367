#include "engine/eval/evaluator.hpp"

#include <algorithm>
#include <cmath>

namespace merel {

Score Evaluator::operator()(const Setup& setup, const Rules& rules) const {
    const Position& position = setup.position;
    const bool is_trained =
        std::ranges::any_of(all_variants, [&](Variant game) { return weights_ == built_in_weights(game); });
    const Evaluator own{is_trained ? trained_weights(rules.variant) : *weights_, kernel_};
    return own(features_of(position, rules, rules.plies_to_draw(position, setup.clock)));
}

Score evaluate(const Position& position, const Rules& rules) { return Evaluator{rules.variant}({position}, rules); }

Wdl chances(Score score) {
    if (is_decisive(score)) return score > 0 ? Wdl{1000, 0, 0} : Wdl{0, 0, 1000};
    // From merel-train --calibrate. A search is surer than the network alone, so the spread is less than it is trained
    // to.
    constexpr double searched_lead = 154;
    constexpr double searched_spread = 13;
    const auto wins = [](Score lead) {
        return static_cast<int>(std::lround(1000 / (1 + std::exp((searched_lead - lead) / searched_spread))));
    };
    return {wins(score), 1000 - wins(score) - wins(-score), wins(-score)};
}

}  // namespace merel
