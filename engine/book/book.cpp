#include "engine/book/book.hpp"

#include <cstring>

#include "engine/book/code.hpp"
#include "engine/search/candidates.hpp"
#include "engine/tables/built_in.hpp"

namespace merel::book {

std::optional<Verdict> Book::verdict(const Setup& setup) const {
    const bool is_usual =
        tables::has_built_in_openings(rules_) && setup.clock <= tables::placing_plies - setup.position.hands();
    if (!is_usual || !is_covered(setup.position, rules_.flying)) return std::nullopt;
    return search(setup, Verdict::loss, Verdict::win);
}

Verdict Book::look_up(const Setup& setup) const {
    const Features features = features_of(setup.position, rules_.flying, longest_horizon);
    const std::uint64_t key = key_of(features, rules_.flying);
    for (const Question& question : questions_of(features, key, evaluator_)) {
        if (!corrections::corrected(question.guess, filter_, flips_)) continue;
        return is_too_late(key, setup.clock) ? Verdict::draw : question.verdict;
    }
    return Verdict::draw;
}

bool Book::is_too_late(std::uint64_t key, int clock) const {
    // The words are not aligned, so they cannot be a span for std::upper_bound.
    const auto word = [words = flips_.end()](std::size_t place) {
        std::uint64_t value = 0;
        std::memcpy(&value, words + place * sizeof value, sizeof value);
        return value;
    };
    std::size_t last = 0;  // the last deadline that is not beyond this one
    for (std::size_t left = word(0) + 1; left > 1; left -= left / 2) {
        last += word(last + left / 2) <= deadline_of(key, clock) ? left / 2 : 0;
    }
    return last > 0 && word(last) >> clock_bits == key;
}

// Down to the last ply, the network's favourite first. No game ends so early.
Verdict Book::search(const Setup& setup, Verdict alpha, Verdict beta) const {
    const int plies = last_ply(rules_.flying) - (tables::placing_plies - setup.position.hands());
    if (plies == 0) return look_up(setup);
    Candidates turns;
    for (const Move move : legal_moves(setup.position, rules_)) {
        // A look-up costs little more than an estimate.
        turns.add({move, plies > 1 ? -evaluator_(after_turn(setup, move, rules_), rules_) : 0});
    }
    while (!turns.empty() && alpha < beta) {
        const Setup next = after_turn(setup, turns.take_best().move, rules_);
        alpha = std::max(alpha, opposite(search(next, opposite(beta), opposite(alpha))));
    }
    return alpha;
}

}  // namespace merel::book
