#pragma once

#include <cstdint>

// Answers to questions of yes or no, stored as corrections to a guesser. The book and the pocket tables both do so.
//
// A wrong guess is marked by some bits in a filter, the more the surer the guesser is. A right one costs nothing,
// unless it has those bits by chance. The few guesses that pass the filter have one more bit, which says whether they
// are wrong. The filter and those flips are functions from a key to a bit, such as ribbons.
namespace merel::corrections {

struct Guess {
    bool answer;
    int filter_bits;
    std::uint64_t key;  // of its flip; its bits in the filter have this and the next few
};

template <typename Filter>
[[nodiscard]] bool passes(const Guess& guess, const Filter& filter) {
    for (int bit = 0; bit < guess.filter_bits; ++bit) {
        if (!filter(guess.key + bit)) return false;
    }
    return true;
}

template <typename Bits>
[[nodiscard]] bool corrected(const Guess& guess, const Bits& filter, const Bits& flips) {
    return guess.answer != (passes(guess, filter) && flips(guess.key));
}

}  // namespace merel::corrections
