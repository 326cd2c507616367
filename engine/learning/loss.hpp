#pragma once

#include <algorithm>
#include <array>

#include "engine/eval/evaluator.hpp"

// How far a score is from what an example asks for.
namespace merel::learning {

struct Example {
    Features features;
    int result = 0;
    float guide = 0;  // the score to aim for, in stones, once the result is beyond doubt
    float guide_pull = 0;
};

// The chance of a win that the network means by a score. Not by std::exp, which differs between libraries.
inline float chance_to_win(Score score) {
    constexpr Score widest = 600;
    static constexpr auto table = [] {
        constexpr double step = 1.0 / lead_spread;
        constexpr double growth = 1 + step * (1 + step / 2 * (1 + step / 3 * (1 + step / 4)));
        double odds = 1;
        for (Score lead = -widest; lead < winning_lead; ++lead) odds /= growth;
        std::array<float, 2 * widest + 1> chances{};
        for (float& chance : chances) {
            chance = static_cast<float>(odds / (1 + odds));
            odds *= growth;
        }
        return chances;
    }();
    return table[std::clamp(score, -widest, widest) + widest];
}

inline float chance_of(int result, Score score) {
    return result != 0 ? chance_to_win(result * score) : 1 - chance_to_win(score) - chance_to_win(-score);
}

// The slope of the ordered logistic's negative log-likelihood.
inline float miss_of(int result, Score score) {
    return (result >= 0 ? chance_to_win(score) : 1) - (result <= 0 ? chance_to_win(-score) : 1);
}

inline float slope_of_loss(const Example& example, Score score) {
    return miss_of(example.result, score) +
           example.guide_pull * std::clamp(0.01F * static_cast<float>(score) - example.guide, -1.5F, 1.5F);
}

}  // namespace merel::learning
