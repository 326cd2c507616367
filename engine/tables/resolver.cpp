#include "engine/tables/resolver.hpp"

#include <algorithm>

#include "engine/eval/evaluator.hpp"
#include "engine/rules/legality.hpp"
#include "engine/search/candidates.hpp"
#include "engine/tables/storage_policy.hpp"

namespace merel::tables {
namespace {

// Up to so many plies, trying every turn on the board costs less than the look-ups that it saves.
constexpr int foreseen_plies = 3;

// False if not even the board allows a conversion or the end to be forced so soon.
bool may_be_within(Verdict verdict, const Position& position, int plies, const Rules& rules) {
    if (has_lost(position, rules)) return verdict == Verdict::loss;
    if (plies == 0) return false;
    const bool is_win = verdict == Verdict::win;
    if (is_win && threats_of(position, position.side(), rules) != 0) return true;
    if (is_win && plies == 1 && !may_block_at_once(position, rules.variant) && !placements_convert(rules) &&
        !precedes_tables(position))
        return false;
    for (const Move move : legal_moves(position, rules)) {
        const bool keeps = is_conversion(move, rules) ||
                           may_be_within(opposite(verdict), after_turn(position, move, rules), plies - 1, rules);
        if (keeps == is_win) return is_win;
    }
    return !is_win;
}

}  // namespace

std::optional<Entry> Resolver::look_up(const Position& position) {
    if (store_.is_pocket() || position.has_bans()) return std::nullopt;
    const std::optional<TableId> id = table_of(position, rules_.variant);
    std::optional<Entry> entry;
    if (id) entry = store_.look_up(*id, position);
    if (entry) {
        ++look_ups_;
        met_stand_in_ |= entry->is_stand_in;
    } else if (!id || is_essential(*id)) {
        failed_ = true;
    }
    return entry;
}

bool Resolver::within(Verdict verdict, const Position& position, int plies, Known known) {
    if (has_lost(position, rules_)) return verdict == Verdict::loss;
    plies = std::min(plies, plies_left({position}));
    if (plies == 0 || failed_ || rules_.is_drawn_full(position)) return false;
    if (store_.is_pocket()) {
        const bool holds = search_.within(verdict, position, plies);
        failed_ = search_.failed();
        met_stand_in_ = store_.stand_in_limit().has_value();
        return holds;
    }
    if (plies <= foreseen_plies && !may_be_within(verdict, position, plies, rules_)) return false;
    if (position.has_bans()) {
        if (const auto holds = within_whatever_the_bans(verdict, position, plies)) return *holds;
    } else if (const auto entry = adds_nothing(verdict, position, plies, known) ? std::nullopt : look_up(position)) {
        if (entry->verdict != verdict || plies < entry->fewest) return false;
        if (plies >= entry->most) return true;
        // Only under the table's own limit are the successors' verdicts sure to bear it out.
        if (!entry->is_stand_in) known = Known::verdict;
    }
    return within_by_turns(verdict, position, plies, known);
}

// Whether the position's entry would most likely just repeat its verdict.
bool Resolver::adds_nothing(Verdict verdict, const Position& position, int plies, Known known) const {
    if (known != Known::verdict || verdict != Verdict::win || plies > foreseen_plies) return false;
    const std::optional<TableId> id = table_of(position, rules_.variant);
    return id && plies < quick_plies(*id).win && !is_small(*id);
}

// A ban can only harm its owner, so the position without it often settles the question.
std::optional<bool> Resolver::within_whatever_the_bans(Verdict verdict, const Position& position, int plies) {
    const Side winner = verdict == Verdict::win ? position.side() : other(position.side());
    const bool helps = position.ban(winner).is_none();
    const bool is_one_sided = helps || position.ban(other(winner)).is_none();
    if (is_one_sided && within(verdict, position.with_bans({}, {}), plies) == helps) return helps;
    return std::nullopt;
}

bool Resolver::within_by_turns(Verdict verdict, const Position& position, int plies, Known known) {
    if (plies <= 0 || rules_.is_drawn_full(position)) return false;
    if (position.has_bans()) {
        const bool is_win = verdict == Verdict::win;
        const Move killer = killer_in(position);
        if (!killer.is_none() && !find_fault(position, rules_, killer) &&
            keeps_at_sight(verdict, position, killer, plies) == is_win)
            return is_win;
    }
    MoveList moves = legal_moves(position, rules_);
    if (known == Known::verdict && verdict == Verdict::loss) {
        // Every turn loses, and the question is only how soon.
        const auto loses_in_time = [&](Move move) {
            return is_conversion(move, rules_) ||
                   within(Verdict::win, after_turn(position, move, rules_), plies - 1, Known::verdict);
        };
        return std::ranges::all_of(moves, loses_in_time);
    }
    if (position.hands() > 1) moves = best_first(moves, verdict, position, plies);
    return within_by(moves, verdict, position, plies);
}

// While placing, a turn often costs a search of its own, so it pays to ask the network which will settle the question.
MoveList Resolver::best_first(const MoveList& moves, Verdict verdict, const Position& position, int plies) {
    const Weights* const weights = built_in_weights(rules_.variant);
    if (weights == nullptr) return moves;
    const Evaluator evaluator{*weights};
    const bool is_win = verdict == Verdict::win;
    // A winner's mill tells his plies too, so his mills come first, and his other turns are only sorted if need be.
    std::array<Features, max_moves> features;
    const auto is_sorted = [&](Move move) { return !is_win || is_conversion(move, rules_) || plies > 2; };
    for (std::size_t index = 0; index < moves.size(); ++index) {
        if (!is_sorted(moves[index])) continue;
        features[index] = features_of(position.after(moves[index]), rules_, longest_horizon);
        evaluator.prefetch(features[index]);
    }
    Candidates turns;
    for (std::size_t index = 0; index < moves.size(); ++index) {
        const Move move = moves[index];
        const Score bonus = is_win && is_conversion(move, rules_) ? 3 * max_evaluation : 0;
        turns.add({move, is_sorted(move) ? bonus - evaluator(features[index]) : -3 * max_evaluation});
    }
    MoveList sorted;
    while (!turns.empty()) sorted.push_back(turns.take_best().move);
    return sorted;
}

std::optional<bool> Resolver::keeps_at_sight(Verdict verdict, const Position& position, Move move, int plies) {
    const Position next = after_turn(position, move, rules_);
    const int left = plies_after(move, plies);
    return next.has_bans() ? within_whatever_the_bans(opposite(verdict), next, left)
                           : within(opposite(verdict), next, left);
}

bool Resolver::within_by(const MoveList& moves, Verdict verdict, const Position& position, int plies) {
    // One turn proves a win, or refutes a loss.
    const bool is_win = verdict == Verdict::win;
    const auto decided_by = [&](Move move) {
        if (position.has_bans()) killer_in(position) = move;
        return is_win;
    };
    // Turns after which the bans may matter need a search of their own, so they come last.
    MoveList deferred;
    for (const Move move : moves) {
        const std::optional<bool> keeps = keeps_at_sight(verdict, position, move, plies);
        if (keeps == is_win) return decided_by(move);
        if (!keeps) deferred.push_back(move);
    }
    for (const Move move : deferred) {
        const Position next = after_turn(position, move, rules_);
        const int left = std::min(plies_after(move, plies), plies_left({next}));
        const bool keeps = has_lost(next, rules_) ? is_win : within_by_turns(opposite(verdict), next, left);
        if (keeps == is_win) return decided_by(move);
    }
    return !is_win;
}

Verdict Resolver::best_verdict(const Setup& setup) {
    if (has_lost(setup.position, rules_)) return Verdict::loss;
    if (rules_.is_drawn_full(setup.position)) return Verdict::draw;
    if (precedes_tables(setup.position)) return value_without_table(setup).verdict;
    const int left = plies_left(setup);
    const std::optional<Entry> entry = look_up(setup.position);
    if (entry && entry->most <= left) return entry->verdict;
    for (const Verdict verdict : {Verdict::win, Verdict::loss}) {
        if (within(verdict, setup.position, left)) return verdict;
    }
    return Verdict::draw;
}

TableValue Resolver::best_value(const Setup& setup) {
    if (has_lost(setup.position, rules_)) return {Verdict::loss, 0};
    if (precedes_tables(setup.position)) return value_without_table(setup);
    const Verdict verdict = best_verdict(setup);
    return {verdict, verdict == Verdict::draw || failed_ ? 0 : fewest_plies(verdict, setup)};
}

std::optional<Verdict> Resolver::verdict(const Setup& setup) {
    met_stand_in_ = false;
    const Verdict verdict = best_verdict(setup);
    return is_proven(verdict, setup) ? std::optional{verdict} : std::nullopt;
}

std::optional<TableValue> Resolver::value(const Setup& setup) {
    if (store_.is_pocket() && setup.position.hands() > 0) {
        constexpr int most_told = 3;
        const std::optional<Verdict> result = verdict(setup);
        if (!result || *result == Verdict::draw) return result ? std::optional{TableValue{}} : std::nullopt;
        if (!within(*result, setup.position, most_told)) return std::nullopt;
    }
    met_stand_in_ = false;
    const TableValue value = best_value(setup);
    return is_proven(value.verdict, setup) ? std::optional{value} : std::nullopt;
}

bool Resolver::is_proven(Verdict verdict, const Setup& setup) const {
    return !failed_ &&
           (verdict != Verdict::draw || !met_stand_in_ || rules_.clock_expired(setup.position, setup.clock));
}

int Resolver::fewest_plies(Verdict verdict, const Setup& setup) {
    int too_few = 0;
    int enough = plies_left(setup);
    if (const auto entry = look_up(setup.position)) {
        if (entry->fewest == entry->most) return entry->most;
        enough = std::min(enough, entry->most);
    }
    // Most results are quick, so gallop up from one before halving.
    while (enough - too_few > 1 && !failed_) {
        const int guess = std::min(2 * too_few + 1, (too_few + enough) / 2);
        (within(verdict, setup.position, guess, met_stand_in_ ? Known::nothing : Known::verdict) ? enough : too_few) =
            guess;
    }
    return enough;
}

TableValue Resolver::value_without_table(const Setup& setup) {
    if (rules_.clock_expired(setup.position, setup.clock)) return TableValue{};
    TableValue best{Verdict::loss, 0};
    for (const Move move : legal_moves(setup.position, rules_)) {
        // A mill with nothing to take resets the clock, but the plies run on to the next capture.
        const TableValue next = best_value(after_turn(setup, move, rules_));
        if (failed_) break;
        const TableValue mine = before_turn(next, is_conversion(move, rules_));
        if (is_better(mine, best)) best = mine;
    }
    return best;
}

std::optional<bool> Resolver::agrees_with_successors(const Position& position) {
    const std::optional<TableId> id = table_of(position, rules_.variant);
    const std::optional<Entry> entry = id ? store_.look_up(*id, position) : std::nullopt;
    if (!entry) return std::nullopt;
    const int left = plies_left({position});
    bool agrees = false;
    if (has_lost(position, rules_)) {
        agrees = entry->verdict == Verdict::loss && entry->fewest == 0;
    } else if (entry->verdict == Verdict::draw) {
        agrees = !within_by_turns(Verdict::win, position, left) && !within_by_turns(Verdict::loss, position, left);
    } else {
        agrees = within_by_turns(entry->verdict, position, std::min(entry->most, left)) &&
                 !within_by_turns(entry->verdict, position, entry->fewest - 1);
    }
    return failed_ ? std::nullopt : std::optional{agrees};
}

}  // namespace merel::tables
