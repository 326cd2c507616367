#include "tools/train/playout.hpp"

#include "engine/book/code.hpp"
#include "engine/platform/dice.hpp"

namespace merel::train {
namespace {

constexpr int one_scattered_in = 8;
constexpr int one_long_in = 5;  // played to the end, however lopsided
constexpr Score lopsided = 380;

// In sixty-fourths. Most is learnt where the result is in doubt, from turns that a search would not drop at once.
int chance_to_keep(Score score, Score best, int turns) {
    const Score certainty = std::abs(std::abs(score) - winning_lead);
    const int chance = certainty < 60 ? 32 : certainty < 120 ? 16 : certainty < 250 ? 8 : 4;
    return (best - score > 150 ? chance / 2 : chance) * 16 / std::max(turns, 16);
}

// For the player who makes each turn. Returns the best.
Score estimate_turns(const Evaluator& evaluator, const Rules& rules, const Position& position, const MoveList& moves,
                     std::array<Score, max_moves>& scores) {
    std::array<Features, max_moves> features;
    for (std::size_t i = 0; i < moves.size(); ++i) {
        features[i] = features_of(position.after(moves[i]), rules, longest_horizon - 2 * horizon_step);
        evaluator.prefetch(features[i]);
    }
    Score best = -max_evaluation;
    for (std::size_t i = 0; i < moves.size(); ++i) {
        scores[i] = has_lost(position.after(moves[i]), rules) ? max_evaluation : -evaluator(features[i]);
        best = std::max(best, scores[i]);
    }
    return best;
}

Position after_random_turns(Position position, int plies, const Rules& rules, Dice& dice) {
    for (; plies > 0; --plies) {
        const MoveList moves = legal_moves(position, rules);
        position = position.after(moves[dice.below(static_cast<int>(moves.size()))]);
    }
    return position;
}

// The book stores what the network gets wrong, so the network should know its positions, however foolish.
void add_book_positions(const Rules& rules, Dice& dice, std::vector<Position>& found) {
    const Position parent = after_random_turns({}, book::last_ply(rules.flying) - 2, rules, dice);
    for (int left = rules.flying ? 3 : 1; left > 0; --left) found.push_back(after_random_turns(parent, 2, rules, dice));
}

}  // namespace

Position scattered_position(std::uint64_t seed, Variant variant) {
    Dice dice{seed};
    const int hand = dice.below(3) == 0 ? dice.below(5) : 0;
    const int white_total = 4 + dice.below(stones_of(variant) - fewest_stones);
    const int black_total = std::clamp(white_total - 2 + dice.below(5), 4, stones_of(variant));
    const int black_hand = slides_early(variant) && hand > 0 ? dice.below(5) : hand;
    Bitboard taken = 0;
    const auto scatter = [&](int stones) {
        const Bitboard before = taken;
        while (count(taken ^ before) < stones) taken |= bit(point_at(dice.below(point_count)));
        return taken ^ before;
    };
    const Bitboard white = scatter(white_total - hand);
    return {white, scatter(black_total - black_hand), hand, black_hand, Side::white};
}

void play_out(const Evaluator& evaluator, const Rules& rules, std::uint64_t seed, std::vector<Position>& found) {
    Dice dice{seed};
    if (rules.variant == Variant::nine) add_book_positions(rules, dice, found);
    Position position = dice.below(one_scattered_in) == 0
                            ? scattered_position(dice.next(), rules.variant)
                            : after_random_turns(start_of(rules.variant), 2 + dice.below(5), rules, dice);

    const bool is_long = dice.below(one_long_in) == 0;
    const Score temperature = 8 + dice.below(32);
    // A search takes any turn that is good enough for its window. So do these players, which keeps the game close.
    Score window = dice.below(441) - 220;
    std::array<Score, max_moves> scores;
    for (int plies = position.hands() + (is_long ? 100 : 2 + dice.below(24)); plies > 0; --plies, window = -window) {
        const MoveList moves = legal_moves(position, rules);
        const int turns = static_cast<int>(moves.size());
        if (turns == 0) return;
        const Score best = estimate_turns(evaluator, rules, position, moves, scores);
        const Score enough = is_long ? max_evaluation : std::max(window + 40, best - 80);
        std::pair<Score, int> chosen{-infinite_score, 0};
        for (int i = 0; i < turns; ++i) {
            chosen = std::max(chosen, {std::min(scores[i], enough) + dice.exponential(temperature), i});
        }
        for (int i = 0; i < turns; ++i) {
            if (i == chosen.second || dice.below(64) < chance_to_keep(scores[i], best, turns)) {
                found.push_back(position.after(moves[i]));
            }
        }
        position = position.after(moves[chosen.second]);
        if (!is_long && std::abs(scores[chosen.second]) > lopsided && dice.below(2) == 0) return;
    }
}

}  // namespace merel::train
