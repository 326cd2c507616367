#include "engine/pocket/search.hpp"

#include "engine/pocket/pocket_file.hpp"
#include "engine/search/candidates.hpp"

namespace merel::pocket {
namespace {

// For one question. Only a composed position comes near it.
constexpr std::uint64_t most_work = 2'000'000;

// For the order of turns.
constexpr int short_search = 16;  // plies
constexpr Score sure_score = 250;
constexpr Score score_for_a_slide = 40;

// No turn closes a mill or blocks the opponent. Most positions of a short search are like this.
bool is_out_of_reach(const Position& position) {
    return closing_points(position.ours(), position.empty(), gait_of(position, usual_rules), usual_rules.variant) ==
               0 &&
           count(adjacent(position.theirs(), usual_rules.variant) & position.empty()) > 1;
}

}  // namespace

bool Search::within(Verdict verdict, const Position& position, int plies) {
    failed_ |= store_.pocket() == nullptr;
    last_work_ = work_ + most_work;
    return holds(verdict == Verdict::win, position, std::min(plies, Known::never - 1));
}

void Search::count_work() {
    constexpr std::uint64_t between_looks = 256;
    if (++work_ % between_looks != 0) return;
    has_given_up_ |= work_ > last_work_ || (is_late_ && is_late_());
    failed_ |= has_given_up_;
}

void Search::look_up(const Position& position, Known& known) {
    count_work();
    const auto id = tables::table_of(position, usual_rules.variant);
    const std::optional<tables::Entry> entry = id ? store_.look_up(*id, position) : std::nullopt;
    failed_ |= !entry;
    if (!entry) return;
    known.is_looked_up = true;
    for (const bool wins : {false, true}) {
        const bool is_result = entry->verdict == (wins ? Verdict::win : Verdict::loss);
        known.too_few[wins] = std::max<int>(known.too_few[wins], is_result ? entry->fewest - 1 : Known::never - 1);
        if (is_result) known.enough[wins] = std::min<int>(known.enough[wins], entry->most);
    }
}

bool Search::holds(bool wins, const Position& position, int plies) {
    if (has_lost(position, usual_rules)) return !wins;
    if (position.hands() == 0) plies = std::min(plies, fresh_plies_);
    if (plies <= 0 || failed_) return false;
    if (wins && plies == 1 && is_out_of_reach(position)) return false;
    Known known = memory().recall(Position::without_side(position.key()));
    const auto is_open = [&] { return plies > known.too_few[wins] && plies < known.enough[wins]; };
    if (!is_open()) return plies >= known.enough[wins];

    if (!known.is_looked_up && is_stop(position)) look_up(position, known);
    if (is_open()) {
        if (holds_by_turns(wins, position, plies)) {
            known.enough[wins] = static_cast<std::uint8_t>(plies);
            known.too_few[!wins] = Known::never - 1;
        } else {
            known.too_few[wins] = static_cast<std::uint8_t>(plies);
        }
    }
    if (!failed_) memory().remember(known);
    return plies >= known.enough[wins];
}

bool Search::holds_by_turns(bool wins, const Position& position, int plies) {
    count_work();
    if (failed_) return false;
    const Evaluator& evaluate = store_.pocket()->evaluator();
    Candidates turns;
    for (const Move move : legal_moves(position, usual_rules)) {
        const Position next = position.after(move);
        Score rank = -evaluate(features_of(next, true, move.is_capture() ? longest_horizon : plies - 1));
        if (plies <= short_search) {
            // A winner in a hurry needs a mill, and a loser's own would start the count again.
            if (move.is_capture()) rank += wins ? max_evaluation : -max_evaluation;
        } else if (next.hands() == 0) {
            // Of the turns that seem good enough, the nearest to a stored position is the cheapest to prove.
            rank = std::clamp(rank, -sure_score, sure_score) + rank / 8 - score_for_a_slide * slides_to_stored(next);
        }
        turns.add({move, rank});
    }
    while (!turns.empty()) {
        const Move move = turns.take_best().move;
        const int left = move.is_capture() ? usual_rules.no_mill_limit : plies - 1;
        if (holds(!wins, position.after(move), left) == wins) return wins;
    }
    return !wins;
}

}  // namespace merel::pocket
