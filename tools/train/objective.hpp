#pragma once

#include <algorithm>

#include "engine/learning/loss.hpp"
#include "tools/train/sample.hpp"

// What the network is asked to learn.
namespace merel::train {

// The result alone says nothing of how to make progress in a win or to press in a draw, nor what a stone is worth.
// So scores are also pulled gently toward a guide: stones and mobility, and in a win the nearness of the next mill.
inline float guide_for(const Position& position, const Rules& rules, int result, int plies) {
    const auto freedom = [&](Bitboard stones, int hand) {
        if (rules.flies(count(stones), hand)) return 14;
        const Bitboard empty = position.empty();
        return count(clockwise(stones) & empty) + count(anticlockwise(stones) & empty) +
               count(across(stones, rules.variant) & empty);
    };
    const int ours = count(position.ours()) + position.our_hand();
    const int theirs = count(position.theirs()) + position.their_hand();
    const auto stones = static_cast<float>(ours - theirs);
    const auto mobility = static_cast<float>(freedom(position.ours(), position.our_hand()) -
                                             freedom(position.theirs(), position.their_hand()));
    if (result == 0) return std::clamp(0.5F * stones + 0.05F * mobility, -0.9F, 0.9F);
    const auto sign = static_cast<float>(result);
    const auto losers_stones = static_cast<float>(result > 0 ? theirs : ours);
    const float distance = plies > 0 ? static_cast<float>(plies) : 12;
    return sign *
           std::max(3.0F + 0.5F * sign * stones + 0.25F * (stones_of(rules.variant) - losers_stones) - 0.03F * distance,
                    2.2F);
}

// With empty hands, `variation` picks the clock: a nearly fresh one half of the time, or else any for which the sample
// tells the result. 0 picks a fresh one.
inline learning::Example example_from(const Sample& sample, Variant variant, std::uint32_t variation) {
    const Position position = sample.position(variant);
    const Rules rules = sample.rules(variant);
    const int clocks = (variation & 1) == 0 ? 2 * horizon_step
                       : sample.timed != 0  ? longest_horizon
                                            : longest_horizon - Sample::quick_plies;
    const int horizon = longest_horizon - static_cast<int>(std::uint64_t{variation} * clocks >> 32);
    const int plies = position.hands() == 0 ? static_cast<int>(sample.plies) : 0;
    const int result = plies > horizon ? 0 : static_cast<int>(sample.result);
    return {features_of(position, rules, horizon), result, guide_for(position, rules, result, plies),
            sample.timed != 0 ? 0.05F : 0.02F};
}

}  // namespace merel::train
