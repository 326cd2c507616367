#pragma once

#include <bit>
#include <cstdint>
#include <cstring>

#include "engine/platform/scramble.hpp"

namespace merel::corrections {

// A function from a fixed set of keys to one bit each, in little more than that bit: the keys are not stored, and any
// other key gets a random answer. It is Dillinger and Walzer's ribbon: a key's bit is the parity of some of the bits in
// a short window, and the writer solves those equations.
struct Ribbon {
    static constexpr int width = 57;       // what one load of eight bytes holds, wherever it starts
    static constexpr int spare_bytes = 8;  // must follow the last bit

    struct Equation {
        std::uint32_t start;
        std::uint64_t window;  // its lowest bit is set
        bool flipped;          // makes the answer to an unknown key random
    };

    // The size seeds it, so a writer who finds no solution tries again with a bit more.
    [[nodiscard]] static constexpr Equation equation_of(std::uint64_t key, std::uint32_t size) {
        const std::uint64_t hash = platform::scramble(key + size * platform::golden_step);
        return {static_cast<std::uint32_t>((hash >> 32) * (size - width + 1) >> 32),
                platform::scramble(hash) >> (64 - width) | 1, (hash & 1) != 0};
    }

    const std::uint8_t* bytes;
    std::uint32_t first;  // both in bits
    std::uint32_t size;

    [[nodiscard]] bool operator()(std::uint64_t key) const {
        const Equation equation = equation_of(key, size);
        const std::uint32_t start = first + equation.start;
        std::uint64_t word = 0;
        std::memcpy(&word, bytes + start / 8, sizeof word);
        return (std::popcount(word >> start % 8 & equation.window) % 2 != 0) != equation.flipped;
    }
};

}  // namespace merel::corrections
