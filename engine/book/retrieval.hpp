#pragma once

#include <bit>
#include <cstdint>
#include <cstring>

#include "engine/platform/scramble.hpp"

// A function from a fixed set of keys to one bit each, in little more than that bit: the keys are not stored, and any
// other key gets a random answer. It is Dillinger and Walzer's ribbon: a key's bit is the parity of some of the bits in
// a short window, and the writer solves those equations.
//
//   32-bit words: the number of shards, where each begins and the last ends (in bits), then the bits and 8 spare bytes
namespace merel::book {

inline constexpr int ribbon_width = 57;  // what one load of eight bytes holds, wherever it starts

[[nodiscard]] constexpr std::uint32_t shard_of(std::uint64_t key, std::uint32_t shards) {
    return (platform::scramble(key) >> 32) * shards >> 32;
}

struct Equation {
    std::uint32_t start;
    std::uint64_t window;  // its lowest bit is set
    bool flipped;          // makes the answer to an unknown key random
};

// The shard's size seeds it, so a writer who finds no solution tries again with a few bits more.
[[nodiscard]] constexpr Equation equation_of(std::uint64_t key, std::uint32_t shard_bits) {
    const std::uint64_t hash = platform::scramble(key + shard_bits * platform::golden_step);
    return {static_cast<std::uint32_t>((hash >> 32) * (shard_bits - ribbon_width + 1) >> 32),
            platform::scramble(hash) >> (64 - ribbon_width) | 1, (hash & 1) != 0};
}

class Retrieval {
public:
    // The bytes may go on past its end.
    explicit Retrieval(const std::uint8_t* bytes) : bytes_(bytes), shards_(load<std::uint32_t>(0)) {}

    [[nodiscard]] const std::uint8_t* end() const { return bytes_ + (start_of(shards_) + 7) / 8 + 8; }

    [[nodiscard]] bool operator()(std::uint64_t key) const {
        const std::uint32_t shard = shard_of(key, shards_);
        const Equation equation = equation_of(key, start_of(shard + 1) - start_of(shard));
        const std::uint32_t first = start_of(shard) + equation.start;
        return (std::popcount(load<std::uint64_t>(first / 8) >> first % 8 & equation.window) % 2 != 0) !=
               equation.flipped;
    }

private:
    template <typename Word>
    [[nodiscard]] Word load(std::size_t offset) const {
        Word word = 0;
        std::memcpy(&word, bytes_ + offset, sizeof word);
        return word;
    }
    [[nodiscard]] std::uint32_t start_of(std::size_t shard) const { return load<std::uint32_t>(4 + 4 * shard); }

    const std::uint8_t* bytes_;
    std::uint32_t shards_;
};

}  // namespace merel::book
