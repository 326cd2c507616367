#pragma once

#include <bit>
#include <cstdint>

namespace merel::train {

// Random numbers that are the same with every standard library, and cheap to seed for each game: SplitMix64.
class Dice {
public:
    explicit Dice(std::uint64_t seed) : state_(seed) {}

    std::uint64_t next() {
        std::uint64_t bits = state_ += 0x9E3779B97F4A7C15;
        bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
        return bits ^ bits >> 31;
    }
    std::uint32_t index_below(std::uint32_t limit) { return (next() >> 32) * limit >> 32; }
    int below(int limit) { return static_cast<int>(index_below(limit)); }
    float fraction() { return static_cast<float>(below(1 << 24)) / (1 << 24); }

    // Each further `scale` is half as likely.
    int exponential(int scale) { return scale * std::countr_zero(next()) + below(scale); }

private:
    std::uint64_t state_;
};

}  // namespace merel::train
