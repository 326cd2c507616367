#include "engine/perfect/opponent.hpp"

#include <algorithm>
#include <array>
#include <numeric>

namespace merel {
namespace {

constexpr Score ignored_below = 20;
// By how much worse a turn looks: every 6 make it e times less likely. Not std::exp, whose last bit differs between
// C libraries, and with it the choice among near-equal turns.
constexpr auto relative_chances = [] {
    constexpr double step = 0.8464817248906141;  // exp(-1 / 6)
    std::array<double, ignored_below> chances{1};
    for (Score worse = 1; worse < ignored_below; ++worse) chances[worse] = chances[worse - 1] * step;
    return chances;
}();
// With more turns than this it looks a ply less far, which bounds the work when stones fly or the board is empty.
constexpr std::size_t wide_choice = 20;

Score count_up(const Position& position, Variant variant) {
    constexpr Score stone = 100;
    constexpr Score free_point = 8;
    const auto worth = [&](Side side) {
        return stone * position.total(side) +
               free_point * count(adjacent(position.stones(side), variant) & position.empty());
    };
    return worth(position.side()) - worth(other(position.side()));
}

}  // namespace

Score FallibleOpponent::search(const Position& position, Score alpha, Score beta, int depth) {
    ++nodes_;
    if (has_lost(position, rules_)) return -max_evaluation;
    if (rules_.is_drawn_full(position)) return draw_score;
    Score best = depth > 0 ? -max_evaluation : count_up(position, rules_.variant);
    const auto attempt = [&](Move move) {
        if (best >= beta) return;
        best = std::max(best, -search(after_turn(position, move, rules_), -beta, -std::max(alpha, best), depth - 1));
        if (best >= beta && depth > 0 && !move.is_capture() && move != killers_[depth][0]) {
            killers_[depth] = {move, killers_[depth][0]};
        }
    };
    const Gait gait = gait_of(position, rules_);
    if (best < beta) for_each_mill(position, gait, attempt, rules_);
    if (depth <= 0 || best >= beta) return best;

    MoveList quiet;
    const auto list = [&](Move move) { quiet.push_back(move); };
    for_each_quiet(position, gait, list, rules_);
    const std::array<Move, 2> killers = killers_[depth];
    for (const bool first : {true, false}) {
        for (const Move move : quiet) {
            if (best >= beta) return best;
            if ((move == killers[0] || move == killers[1]) == first) attempt(move);
        }
    }
    return best;
}

std::vector<double> FallibleOpponent::chances(const Position& position, std::span<const Move> moves) {
    const bool is_wide = moves.size() > wide_choice || rules_.flies(count(position.theirs()), position.their_hand());
    std::vector<Score> scores;
    for (const Move move : moves)
        scores.push_back(-search(after_turn(position, move, rules_), -max_evaluation, max_evaluation, 0));
    std::vector<std::size_t> order(moves.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater{}, [&](std::size_t turn) { return scores[turn]; });

    Score best = -max_evaluation;
    for (const std::size_t turn : order) {
        scores[turn] = -search(after_turn(position, moves[turn], rules_), -max_evaluation, ignored_below - best,
                               sight - (is_wide ? 2 : 1));
        best = std::max(best, scores[turn]);
    }
    std::vector<double> weights(scores.size());
    std::ranges::transform(scores, weights.begin(), [&](Score score) {
        return score > best - ignored_below ? relative_chances[best - score] : 0;
    });
    const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
    for (double& weight : weights) weight /= total;
    return weights;
}

}  // namespace merel
