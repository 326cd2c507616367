#pragma once

#include <array>
#include <cstdint>
#include <cstring>

namespace merel::learning {

inline constexpr int lanes = 16;
using Lanes = float __attribute__((vector_size(4 * lanes), aligned(4 * lanes)));

// Floats that are summed in the same order whatever the width of the processor's registers.
template <int size>
struct Vector {
    static_assert(size % lanes == 0);
    static constexpr int parts = size / lanes;
    Lanes part[parts]{};

    [[nodiscard]] static Vector from(const std::array<std::uint8_t, size>& bytes) {
        std::array<float, size> values;
        for (int i = 0; i < size; ++i) values[i] = bytes[i];
        Vector vector;
        std::memcpy(&vector.part, &values, sizeof values);
        return vector;
    }

    // Rounds toward zero.
    void write_scaled(std::int16_t* out, float factor) const {
        std::array<float, size> values;
        std::memcpy(&values, &part, sizeof values);
        for (int i = 0; i < size; ++i) out[i] = static_cast<std::int16_t>(static_cast<int>(values[i] * factor));
    }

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

}  // namespace merel::learning
