#pragma once

#include <cmath>

#include "engine/eval/evaluator.hpp"
#include "tools/train/sample.hpp"

// What the network is asked to learn. Scores here are in stones.
namespace merel::train {

struct Example {
    Features features;
    int result = 0;
    float guide = 0;  // the score to aim for once the result is beyond doubt
};

// The result alone says nothing of how to make progress in a win or to press in a draw, nor what a stone is worth.
// So scores are also pulled gently toward a guide: stones and mobility, and in a win the nearness of the next mill.
inline float guide_for(const Position& position, bool flying, int result, int plies) {
    const auto freedom = [&](Bitboard stones, int hand) {
        if (Rules{.flying = flying}.flies(count(stones), hand)) return 14;
        const Bitboard empty = position.empty();
        return count(clockwise(stones) & empty) + count(anticlockwise(stones) & empty) + count(across(stones) & empty);
    };
    const auto stones = static_cast<float>(position.total(position.side()) - position.total(other(position.side())));
    const auto mobility = static_cast<float>(freedom(position.ours(), position.our_hand()) -
                                             freedom(position.theirs(), position.their_hand()));
    if (result == 0) return std::clamp(0.5F * stones + 0.05F * mobility, -0.9F, 0.9F);
    const auto sign = static_cast<float>(result);
    const auto losers_stones =
        static_cast<float>(position.total(result > 0 ? other(position.side()) : position.side()));
    const float distance = plies > 0 ? static_cast<float>(plies) : 12;
    return sign * std::max(3.0F + 0.5F * sign * stones + 0.25F * (9 - losers_stones) - 0.03F * distance, 2.2F);
}

// With empty hands, `variation` picks another clock half of the time. 0 changes nothing.
inline Example example_from(const Sample& sample, std::uint32_t variation) {
    const Position position = sample.position();
    const bool other_clock = position.our_hand() == 0 && (variation & 16) != 0;
    const int horizon =
        longest_horizon - (other_clock ? static_cast<int>((variation >> 5) % longest_horizon) : sample.clock);
    const int result = sample.plies > horizon ? 0 : sample.result;
    return {features_of(position, sample.flying, horizon), result,
            guide_for(position, sample.flying, result, sample.plies)};
}

struct Chances {
    float win;
    float loss;

    explicit Chances(float score) {
        const float edge = std::exp(static_cast<float>(winning_lead) / lead_spread);
        const float odds = std::exp(std::clamp(score, -5.0F, 5.0F) * 100 / lead_spread);
        win = odds / (odds + edge);
        loss = 1 / (1 + odds * edge);
    }

    [[nodiscard]] float of(int result) const { return result > 0 ? win : result < 0 ? loss : 1 - win - loss; }
};

// The slope of the loss at `score`: the ordered logistic's negative log-likelihood, plus the pull of the guide.
inline float slope_of_loss(const Example& example, float score) {
    constexpr float guide_pull = 0.03F;
    const Chances chances{score};
    const float miss = example.result > 0   ? chances.win - 1
                       : example.result < 0 ? 1 - chances.loss
                                            : chances.win - chances.loss;
    return miss + guide_pull * std::clamp(score - example.guide, -1.5F, 1.5F);
}

}  // namespace merel::train
