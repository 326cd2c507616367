#pragma once

#include "engine/corrections/ribbon.hpp"

namespace merel::book {

[[nodiscard]] constexpr std::uint32_t shard_of(std::uint64_t key, std::uint32_t shards) {
    return (platform::scramble(key) >> 32) * shards >> 32;
}

// A function from keys to bits, in many short ribbons.
//
//   32-bit words: the number of shards, where each begins and the last ends (in bits), then the bits and 8 spare bytes
class Retrieval {
public:
    // The bytes may go on past its end.
    explicit Retrieval(const std::uint8_t* bytes) : bytes_(bytes), shards_(word(0)) {}

    [[nodiscard]] const std::uint8_t* end() const {
        return bytes_ + (start_of(shards_) + 7) / 8 + corrections::Ribbon::spare_bytes;
    }

    [[nodiscard]] bool operator()(std::uint64_t key) const {
        const std::uint32_t shard = shard_of(key, shards_);
        return corrections::Ribbon{bytes_, start_of(shard), start_of(shard + 1) - start_of(shard)}(key);
    }

private:
    [[nodiscard]] std::uint32_t word(std::size_t place) const {
        std::uint32_t value = 0;
        std::memcpy(&value, bytes_ + place * sizeof value, sizeof value);
        return value;
    }
    [[nodiscard]] std::uint32_t start_of(std::size_t shard) const { return word(1 + shard); }

    const std::uint8_t* bytes_;
    std::uint32_t shards_;
};

}  // namespace merel::book
