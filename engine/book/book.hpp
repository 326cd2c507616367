#pragma once

#include <optional>

#include "engine/book/retrieval.hpp"
#include "engine/eval/evaluator.hpp"
#include "engine/tables/value.hpp"

namespace merel::book {

// engine/book/book.bin: the filter, the flips, the number of deadlines and those, as 64-bit words. code.hpp
// explains them. It fits trained_weights(Variant::nine) alone, and is null in a host that has yet to load those.
[[nodiscard]] const std::uint8_t* built_in_bytes();

// The results of the first ten plies of any game from the start, or of eight with flying off.
class Book {
public:
    explicit Book(const Rules& rules, const std::uint8_t* bytes = built_in_bytes(), Evaluator evaluator = Evaluator{})
        : rules_(rules), filter_(bytes), flips_(filter_.end()), evaluator_(evaluator) {}

    // None if the position is not in the book, or the rules or the clock are not those of a usual game.
    [[nodiscard]] std::optional<Verdict> verdict(const Setup& setup) const;

private:
    [[nodiscard]] Verdict look_up(const Setup& setup) const;
    [[nodiscard]] bool is_too_late(std::uint64_t key, int clock) const;
    [[nodiscard]] Verdict search(const Setup& setup, Verdict alpha, Verdict beta) const;

    Rules rules_;
    Retrieval filter_;
    Retrieval flips_;
    Evaluator evaluator_;
};

}  // namespace merel::book
