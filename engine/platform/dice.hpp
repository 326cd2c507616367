#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "engine/platform/scramble.hpp"

namespace merel {

// Random numbers that are the same with every standard library, and cheap to seed for each game: SplitMix64.
class Dice {
public:
    explicit Dice(std::uint64_t seed) : state_(seed) {}

    std::uint64_t next() { return platform::scramble(state_ += platform::golden_step); }
    std::uint64_t operator()() { return next(); }
    std::uint32_t index_below(std::uint32_t limit) { return (next() >> 32) * limit >> 32; }
    int below(int limit) { return static_cast<int>(index_below(limit)); }
    float fraction() { return static_cast<float>(below(1 << 24)) / (1 << 24); }

    // Each further `scale` is half as likely.
    int exponential(int scale) { return scale * std::countr_zero(next()) + below(scale); }

private:
    std::uint64_t state_;
};

// std::shuffle differs between standard libraries. `random` is Dice, or another source of 64 bits.
template <typename Items, typename Random>
void shuffle_portably(Items& items, Random& random) {
    for (std::size_t left = items.size(); left > 1; --left) std::swap(items[left - 1], items[random() % left]);
}

}  // namespace merel
