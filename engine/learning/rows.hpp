#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

#include "engine/eval/network.hpp"

// The network's rows with the precision that learning needs, and their optimiser.
namespace merel::learning {

// The weights of the first factors, then those of the second. The engine keeps the top four bits of each.
struct alignas(64) FineRow {
    static constexpr int one = 1 << 14;  // all are from -one to one - 1
    std::array<std::array<std::int16_t, channels>, 2> weights;

    // Each weight lies in the middle of its step.
    [[nodiscard]] static FineRow from(const WeightRow& row) {
        FineRow fine{};
        for (int c = 0; c < channels; ++c) {
            for (int factor = 0; factor < 2; ++factor) {
                fine.weights[factor][c] = static_cast<std::int16_t>((2 * (row[c] >> 4 * factor & 15) + 1) * 1024 - one);
            }
        }
        return fine;
    }

    void quantise(WeightRow& row) const {
        for (int c = 0; c < channels; ++c) {
            const auto low = static_cast<std::uint16_t>(weights[0][c] + one);
            const auto high = static_cast<std::uint16_t>(weights[1][c] + one);
            row[c] = static_cast<std::int8_t>(low >> 11 | (high >> 7 & 0xF0));
        }
    }
};

// The direction of a step, with a length of FineRow::one. Each factor's is there twice, so that it can be read turned.
using Direction = std::array<std::array<std::int16_t, 2 * channels>, 2>;

// `length` is in units of FineRow::one, and `turn` is as the row was turned in the sum.
inline void descend(FineRow& row, const Direction& direction, int turn, float length) {
    // GCC knows the rounded product below as one instruction, but only of two arrays.
    std::array<std::int16_t, channels> pace;
    pace.fill(static_cast<std::int16_t>(std::min(length, 1.0F) * 32767));
    for (int factor = 0; factor < 2; ++factor) {
        for (int c = 0; c < channels; ++c) {
            const auto step = static_cast<std::int16_t>(((direction[factor][turn + c] * pace[c] >> 14) + 1) >> 1);
            row.weights[factor][c] = std::clamp<std::int16_t>(static_cast<std::int16_t>(row.weights[factor][c] - step),
                                                              -FineRow::one, FineRow::one - 1);
        }
    }
}

}  // namespace merel::learning
