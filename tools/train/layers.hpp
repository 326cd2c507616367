#pragma once

#include <array>
#include <cmath>
#include <cstring>

#include "engine/eval/network.hpp"

// The network's later layers in floating point, with their optimiser.
namespace merel::train {

inline constexpr float output_most = 4;

inline constexpr int lanes = 16;
static_assert(quarter % lanes == 0 && hidden_units % lanes == 0);
using Lanes = float __attribute__((vector_size(4 * lanes), aligned(4 * lanes)));

template <int size>
struct Vector {
    static constexpr int parts = size / lanes;
    Lanes part[parts]{};

    [[nodiscard]] float operator[](int i) const { return part[i / lanes][i % lanes]; }
    void set(int i, float value) { part[i / lanes][i % lanes] = value; }

    void add_scaled(const Vector& other, float factor) {
        for (int p = 0; p < parts; ++p) part[p] += factor * other.part[p];
    }

    void clip(float low, float high) {
        for (Lanes& values : part) {
            values = values < low ? Lanes{} + low : values;
            values = values > high ? Lanes{} + high : values;
        }
    }

    [[nodiscard]] float dot(const Vector& other) const {
        Lanes sum{};
        for (int p = 0; p < parts; ++p) sum += part[p] * other.part[p];
        using Four = float __attribute__((vector_size(16)));
        struct Quarters {
            Four a, b, c, d;
        } parts_of_sum;
        std::memcpy(&parts_of_sum, &sum, sizeof sum);
        const Four four = (parts_of_sum.a + parts_of_sum.c) + (parts_of_sum.b + parts_of_sum.d);
        return (four[0] + four[2]) + (four[1] + four[3]);
    }
};
using Row = Vector<channels>;
using Units = Vector<hidden_units>;

// A stage's layers as one array, so that the optimiser can sweep it: the hidden layer by channel, then these three.
inline constexpr int bias_line = channels;
inline constexpr int output_line = channels + 1;
inline constexpr int output_bias_line = channels + 2;  // only its first value
using Layers = std::array<Units, channels + 3>;

struct Stage {
    Layers values{};
    std::array<Row, hidden_units> by_unit{};  // the hidden layer again, in the order that suits the way back
    Layers gradient{};
    Layers momentum{};
    Layers variance{};
    int pending = 0;  // examples in `gradient`

    void transpose() {
        for (int c = 0; c < channels; ++c) {
            for (int unit = 0; unit < hidden_units; ++unit) by_unit[unit].set(c, values[c][unit]);
        }
    }

    // Adam. The small constants keep denormals away.
    void step(float rate) {
        for (std::size_t line = 0; line < values.size(); ++line) {
            for (int p = 0; p < Units::parts; ++p) {
                const Lanes slope = gradient[line].part[p];
                const Lanes mean = momentum[line].part[p] = 0.9F * momentum[line].part[p] + 0.1F * slope + 1e-12F;
                Lanes spread = variance[line].part[p] = 0.99F * variance[line].part[p] + 0.01F * slope * slope + 1e-6F;
                for (int lane = 0; lane < lanes; ++lane) spread[lane] = std::sqrt(spread[lane]);
                values[line].part[p] -= rate * mean / spread;
            }
            const float most = line < channels ? 1 : output_most;
            values[line].clip(-most, most);
        }
        transpose();
        gradient = {};
        pending = 0;
    }
};

}  // namespace merel::train
