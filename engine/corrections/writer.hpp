#pragma once

#include <span>
#include <vector>

#include "engine/corrections/guess.hpp"
#include "engine/corrections/ribbon.hpp"

namespace merel::corrections {

struct KeyedBit {
    std::uint64_t key;
    bool bit;
};

struct MarkedGuess {
    Guess guess;
    bool is_wrong;
};

// What the filter must give for these guesses, and then what the flips must.
[[nodiscard]] std::vector<KeyedBit> filter_for(std::span<const MarkedGuess> guesses);

template <typename Filter>
[[nodiscard]] std::vector<KeyedBit> flips_for(std::span<const MarkedGuess> guesses, const Filter& filter) {
    std::vector<KeyedBit> bits;
    for (const auto& [guess, is_wrong] : guesses) {
        if (passes(guess, filter)) bits.push_back({guess.key, is_wrong});
    }
    return bits;
}

// Ribbons end to end.
class RibbonWriter {
public:
    // Adds one that gives these bits, and returns its size. The keys must differ. The search for a size begins so many
    // bits above their number: more is quicker.
    std::uint32_t add(std::span<const KeyedBit> bits, std::uint32_t slack = 0);

    // With the spare bytes.
    [[nodiscard]] const std::vector<std::uint8_t>& bytes() const { return bytes_; }

private:
    std::vector<std::uint8_t> bytes_;
    std::size_t size_ = 0;  // in bits
};

}  // namespace merel::corrections
