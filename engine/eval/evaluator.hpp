#pragma once

#include "engine/eval/network.hpp"
#include "engine/eval/score.hpp"
#include "engine/rules/game.hpp"

namespace merel {

// The network is trained so that a position is won with chance 1 / (1 + exp((winning_lead - score) / lead_spread)).
inline constexpr Score winning_lead = 150;
inline constexpr Score lead_spread = 30;

// Estimates without search, for the player to move, within max_evaluation.
class Evaluator {
public:
    // Weights suit one game. By default they are those of Nine Men's Morris.
    explicit Evaluator(const Weights& weights = trained_weights(Variant::nine), Kernel kernel = fastest_kernel())
        : weights_(&weights), kernel_(kernel) {}
    explicit Evaluator(Variant variant) : Evaluator(trained_weights(variant)) {}

    [[nodiscard]] Score operator()(const Features& features) const {
        return std::clamp(kernel_(*weights_, features) >> output_shift, -max_evaluation, max_evaluation);
    }

    // The rows after the patterns' are few, and stay in the cache.
    void prefetch(const Features& features) const {
#pragma GCC unroll 7
        for (int i = 0; i < pattern_count; ++i) __builtin_prefetch(&weights_->rows[features.rows[i]]);
    }

    // Unless it was given weights of the caller's own, this uses those of the game that the rules name.
    [[nodiscard]] Score operator()(const Setup& setup, const Rules& rules) const;

private:
    const Weights* weights_;
    Kernel kernel_;
};

// With the trained weights and a fresh no-mill clock.
[[nodiscard]] Score evaluate(const Position& position, const Rules& rules);

// How often a search's score turns out to be a win, a draw or a loss with best play.
[[nodiscard]] Wdl chances(Score score);

}  // namespace merel
