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
        : weights_(&weights), kernel_(kernel), batch_(batch_kernel_of(kernel)) {}
    explicit Evaluator(Variant variant) : Evaluator(trained_weights(variant)) {}

    [[nodiscard]] Score operator()(const Features& features) const { return score_of(kernel_(*weights_, features)); }

    // Calls use(index, Score) for each of up to most_in_batch positions.
    template <typename Use>
    void for_each_score(const Context& context, std::span<const Key> keys, const Use& use) const {
        std::array<std::int32_t, most_in_batch> sums;
        batch_(*weights_, context, keys, sums.data());
        for (std::size_t index = 0; index < keys.size(); ++index) use(index, score_of(sums[index]));
    }

    void prefetch(const Features& features) const { prefetch_rows(*weights_, features); }

    // Unless it was given weights of the caller's own, this uses those of the game that the rules name.
    [[nodiscard]] Score operator()(const Setup& setup, const Rules& rules) const;

private:
    static Score score_of(std::int32_t sum) { return std::clamp(sum >> output_shift, -max_evaluation, max_evaluation); }

    const Weights* weights_;
    Kernel kernel_;
    BatchKernel batch_;
};

// With the trained weights and a fresh no-mill clock.
[[nodiscard]] Score evaluate(const Position& position, const Rules& rules);

// How often a search's score turns out to be a win, a draw or a loss with best play.
[[nodiscard]] Wdl chances(Score score);

}  // namespace merel
