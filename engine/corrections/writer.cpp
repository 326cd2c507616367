#include "engine/corrections/writer.hpp"

#include <algorithm>
#include <optional>

namespace merel::corrections {
namespace {

// Gaussian elimination, which a band makes quick. A byte for each bit; none if the equations contradict each other.
std::optional<std::vector<std::uint8_t>> solve(std::span<const KeyedBit> bits, std::uint32_t size) {
    std::vector<std::uint64_t> windows(size);
    std::vector<std::uint8_t> solution(size);
    for (const auto [key, bit] : bits) {
        auto [start, window, flipped] = Ribbon::equation_of(key, size);
        std::uint8_t sum = bit != flipped ? 1 : 0;
        while (windows[start] != 0) {
            window ^= windows[start];
            sum ^= solution[start];
            if (window == 0) break;
            const int zeros = std::countr_zero(window);
            window >>= zeros;
            start += zeros;
        }
        if (window != 0) {
            windows[start] = window;
            solution[start] = sum;
        } else if (sum != 0) {
            return std::nullopt;
        }
    }
    std::uint64_t later = 0;
    for (std::uint32_t place = size; place-- > 0;) {
        later <<= 1;
        solution[place] ^= std::popcount(later & windows[place]) % 2;
        later |= solution[place];
    }
    return solution;
}

}  // namespace

std::vector<KeyedBit> filter_for(std::span<const MarkedGuess> guesses) {
    std::vector<KeyedBit> bits;
    for (const auto& [guess, is_wrong] : guesses) {
        for (int bit = 0; is_wrong && bit < guess.filter_bits; ++bit) bits.push_back({guess.key + bit, true});
    }
    return bits;
}

std::uint32_t RibbonWriter::add(std::span<const KeyedBit> bits, std::uint32_t slack) {
    auto size = static_cast<std::uint32_t>(std::max<std::size_t>(bits.size() + slack, Ribbon::width));
    std::optional<std::vector<std::uint8_t>> solution;
    while (!(solution = solve(bits, size))) ++size;
    bytes_.resize((size_ + size + 7) / 8 + Ribbon::spare_bytes);
    for (const std::uint8_t bit : *solution) {
        bytes_[size_ / 8] |= bit << size_ % 8;
        ++size_;
    }
    return size;
}

}  // namespace merel::corrections
