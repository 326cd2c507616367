#include "engine/pocket/guesser.hpp"

#include "engine/search/candidates.hpp"

namespace merel::pocket {
namespace {

constexpr Score edge = 150;    // between a draw and a win
constexpr Score doubt = 120;   // a score this near to it gets a look ahead
constexpr int most_plies = 3;  // of that look
constexpr Score window = 40;
constexpr Score margin_for_a_ply = 20;  // a turn whose estimate is further outside the window is taken at that
constexpr Score won = 1000;

// One of 128.
int bin_of(Score score) { return (std::clamp(score, -512, 511) + 512) / 8; }

}  // namespace

template <Variant variant>
[[gnu::flatten]] Score Guesser::look_ahead(const Position& position, int plies, Score alpha, Score beta) const {
    static constexpr Rules rules{.variant = variant};
    const int ours = count(position.ours());
    const int theirs = count(position.theirs());
    // All features first, so that their rows have time to arrive.
    MoveList moves;
    std::array<Features, max_moves> next;
    bool ends_game = false;
    for_each_gait(gait_of(ours, position.our_hand(), rules), [&](Gait gait) {
        const int placed = gait == Gait::placing ? 1 : 0;
        const Position later = position.after({placed > 0 ? Point::none : Point{}, Point{}});  // only its hands count
        const auto lister = [&](int left) {
            return [&, left, context = context_of(later, left, ours + placed, rules, longest_horizon),
                    their_gait = gait_of(left, position.their_hand(), rules)](Move move) {
                ends_game |= cannot_play(position.after(move), left, their_gait, variant);
                write_features(next[moves.size()], position.after(move), context);
                results_.prefetch(next[moves.size()]);
                moves.push_back(move);
            };
        };
        for_each_mill(position, gait, lister(theirs - 1), rules);
        for_each_quiet(position, gait, lister(theirs), rules);
    });
    if (ends_game) return won;

    const Score margin = margin_for_a_ply * (plies - 1);
    Candidates turns;
    for (std::size_t turn = 0; turn < moves.size(); ++turn) {
        const Score estimate = -results_(next[turn]);
        if (estimate - margin >= beta) return estimate;
        turns.add({moves[turn], estimate});
    }
    Score best = -won;
    while (!turns.empty() && best < beta) {
        const auto [move, estimate] = turns.take_best();
        alpha = std::max(alpha, best);
        if (plies == 1 || estimate + margin < alpha) return std::max(best, estimate);
        best = std::max(best, -look_ahead<variant>(position.after(move), plies - 1, -beta, -alpha));
    }
    return best;
}

template <Variant variant>
int Guesser::result_bin(const Position& position) const {
    const Score score = results_(features_of(position, Rules{.variant = variant}, longest_horizon));
    const Score nearest = score < 0 ? -edge : edge;
    // Flying would make the look too wide.
    const bool flies = std::min(position.total(Side::white), position.total(Side::black)) == fewest_stones;
    if (flies || std::abs(score - nearest) >= doubt) return 2 * bin_of(score);
    const Score seen = look_ahead<variant>(position, most_plies, nearest - window, nearest + window);
    return 2 * bin_of((3 * seen + score) / 4) + 1;
}

template int Guesser::result_bin<Variant::nine>(const Position&) const;
template int Guesser::result_bin<Variant::lasker>(const Position&) const;
template int Guesser::result_bin<Variant::twelve>(const Position&) const;

// The row of the clock tells it who wins.
Features Guesser::plies_features(const Position& position, bool wins) {
    return features_of(position, true, longest_horizon - (wins ? 0 : horizon_step));
}

int Guesser::plies_bin(const Position& position, bool wins) const {
    return bin_of(plies_(plies_features(position, wins)));
}

}  // namespace merel::pocket
