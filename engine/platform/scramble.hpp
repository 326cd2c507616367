#pragma once

#include <cstdint>

namespace merel::platform {

// What SplitMix64 adds to its state for each number.
inline constexpr std::uint64_t golden_step = 0x9E3779B97F4A7C15;

// Its finaliser. The book, the weights and the levels' turns all depend on these very bits.
[[nodiscard]] constexpr std::uint64_t scramble(std::uint64_t bits) {
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
    return bits ^ bits >> 31;
}

}  // namespace merel::platform
