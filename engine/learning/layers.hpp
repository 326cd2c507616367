#pragma once

#include <array>
#include <cmath>

#include "engine/eval/network.hpp"
#include "engine/learning/vector.hpp"
#include "engine/platform/dice.hpp"

// The network's later layers in floating point, with their optimiser. Their output is in stones.
namespace merel::learning {

using Channels = Vector<channels>;
using Units = Vector<hidden_units>;

// From the product of a channel's factors to its value here.
inline constexpr float product_one = 1.0F / (channel_one << product_shift);

class Stage {
public:
    int pending = 0;  // examples learnt since the last step

    [[nodiscard]] static Stage at_random(Dice& dice) {
        Stage stage;
        for (int unit = 0; unit < hidden_units; ++unit) {
            for (int c = 0; c < channels; ++c) stage.values_[c].set(unit, 0.5F * (dice.fraction() - 0.5F));
            stage.values_[bias_line].set(unit, 0.2F);
            stage.values_[output_line].set(unit, unit % 2 == 0 ? 0.3F : -0.3F);
        }
        stage.transpose();
        return stage;
    }

    // The reverse of quantise().
    [[nodiscard]] static Stage from(const StageWeights& weights) {
        Stage stage;
        for (int unit = 0; unit < hidden_units; ++unit) {
            for (int c = 0; c < channels; ++c) {
                stage.values_[c].set(unit,
                                     static_cast<float>(weights.hidden[StageWeights::place_of(c, unit)]) / weight_one);
            }
            const int bias = weights.hidden_bias[unit] - (1 << hidden_shift) / 2;
            stage.values_[bias_line].set(unit, static_cast<float>(bias) / (channel_one * weight_one));
            stage.values_[output_line].set(unit, static_cast<float>(weights.output[unit]) * hidden_one / score_one);
        }
        const int bias = weights.output_bias - (1 << output_shift) / 2;
        stage.values_[output_bias_line].set(0, static_cast<float>(bias) / score_one);
        stage.transpose();
        return stage;
    }

    [[nodiscard]] Units units_of(const Channels& active) const {
        std::array<Units, 4> sums{values_[bias_line]};  // several, so that no addition waits for the last
        for (int c = 0; c < channels; c += 4) {
            for (int k = 0; k < 4; ++k) sums[k].add_scaled(values_[c + k], active[c + k]);
        }
        Units units;
        for (int p = 0; p < Units::parts; ++p) {
            units.part[p] = (sums[0].part[p] + sums[1].part[p]) + (sums[2].part[p] + sums[3].part[p]);
        }
        units.clip(0, hidden_most / hidden_one);
        return units;
    }

    [[nodiscard]] float output_of(const Units& units) const {
        return units.dot(values_[output_line]) + values_[output_bias_line][0];
    }

    // Adds to the gradient, given the slope of the loss at the output. Returns its slopes at the channels.
    Channels learn(const Channels& active, const Units& units, float slope) {
        Units unit_slopes;
        for (int p = 0; p < Units::parts; ++p) {
            unit_slopes.part[p] = units.part[p] > 0 ? slope * values_[output_line].part[p] : Lanes{};
        }
#pragma GCC unroll 8
        for (int c = 0; c < channels; ++c) gradient_[c].add_scaled(unit_slopes, active[c]);
        gradient_[bias_line].add_scaled(unit_slopes, 1);
        gradient_[output_line].add_scaled(units, slope);
        gradient_[output_bias_line].part[0][0] += slope;
        ++pending;

        std::array<Channels, 2> back;
        for (int unit = 0; unit < hidden_units; unit += 2) {
            for (int k = 0; k < 2; ++k) back[k].add_scaled(by_unit_[unit + k], unit_slopes[unit + k]);
        }
        back[0].add_scaled(back[1], 1);
        return back[0];
    }

    // Adam. The small constants keep denormals away.
    void step(float rate) {
        for (std::size_t line = 0; line < values_.size(); ++line) {
            for (int p = 0; p < Units::parts; ++p) {
                const Lanes slope = gradient_[line].part[p];
                const Lanes mean = momentum_[line].part[p] = 0.9F * momentum_[line].part[p] + 0.1F * slope + 1e-12F;
                Lanes spread = variance_[line].part[p] =
                    0.99F * variance_[line].part[p] + 0.01F * slope * slope + 1e-6F;
                for (int lane = 0; lane < lanes; ++lane) spread[lane] = std::sqrt(spread[lane]);
                values_[line].part[p] -= rate * mean / spread;
            }
            const float most = line < channels ? 1 : output_most;
            values_[line].clip(-most, most);
        }
        transpose();
        gradient_ = {};
        pending = 0;
    }

    void quantise(StageWeights& out) const {
        const auto whole = [](float value) { return static_cast<std::int32_t>(value + std::copysign(0.5F, value)); };
        for (int c = 0; c < channels; c += 4) {
            for (int unit = 0; unit < hidden_units; ++unit) {
                std::int8_t* const group = &out.hidden[StageWeights::place_of(c, unit)];
                for (int k = 0; k < 4; ++k)
                    group[k] = static_cast<std::int8_t>(whole(by_unit_[unit][c + k] * weight_one));
            }
        }
        // The halves added to the biases make the engine's shifts round to the nearest.
        for (int unit = 0; unit < hidden_units; ++unit) {
            out.hidden_bias[unit] =
                whole(values_[bias_line][unit] * channel_one * weight_one) + (1 << hidden_shift) / 2;
            out.output[unit] = static_cast<std::int16_t>(whole(values_[output_line][unit] * score_one / hidden_one));
        }
        out.output_bias = whole(values_[output_bias_line][0] * score_one) + (1 << output_shift) / 2;
    }

private:
    static constexpr float output_most = 4;
    static constexpr float score_one = 100 << output_shift;
    static constexpr float hidden_one = static_cast<float>(channel_one * weight_one) / (1 << hidden_shift);

    // The layers as one array, so that the optimiser can sweep it: the hidden layer by channel, then these three.
    static constexpr int bias_line = channels;
    static constexpr int output_line = channels + 1;
    static constexpr int output_bias_line = channels + 2;  // only its first value
    using Layers = std::array<Units, channels + 3>;

    void transpose() {
        for (int c = 0; c < channels; ++c) {
            for (int unit = 0; unit < hidden_units; ++unit) by_unit_[unit].set(c, values_[c][unit]);
        }
    }

    Layers values_{};
    std::array<Channels, hidden_units> by_unit_{};  // the hidden layer again, in the order that suits the way back
    Layers gradient_{};
    Layers momentum_{};
    Layers variance_{};
};

}  // namespace merel::learning
