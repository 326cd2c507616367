#include "engine/book/book.hpp"

#include "engine/book/code.hpp"
#include "engine/search/candidates.hpp"

namespace merel::book {

std::optional<Verdict> Book::verdict(const Setup& setup) const {
    const bool is_usual =
        rules_ == Rules{.flying = rules_.flying} && setup.clock <= tables::placing_plies - setup.position.hands();
    if (!is_usual || !is_covered(setup.position, rules_.flying)) return std::nullopt;
    return search(setup.position, Verdict::loss, Verdict::win);
}

Verdict Book::look_up(const Position& position) const {
    for (const Question& question : questions_of(position, rules_.flying, evaluator_)) {
        const bool is_wrong = passes(question, filter_) && corrections_(question.key);
        if (question.guess != is_wrong) return question.verdict;
    }
    return Verdict::draw;
}

// Down to the last ply, the network's favourite first. No game ends so early.
Verdict Book::search(const Position& position, Verdict alpha, Verdict beta) const {
    const int plies = last_ply(rules_.flying) - (tables::placing_plies - position.hands());
    if (plies == 0) return look_up(position);
    Candidates turns;
    for (const Move move : legal_moves(position, rules_)) {
        // A look-up costs little more than an estimate.
        turns.add({move, plies > 1 ? -evaluator_({position.after(move), clock_of(position)}, rules_) : 0});
    }
    while (!turns.empty() && alpha < beta) {
        const Position next = position.after(turns.take_best().move);
        alpha = std::max(alpha, opposite(search(next, opposite(beta), opposite(alpha))));
    }
    return alpha;
}

}  // namespace merel::book
