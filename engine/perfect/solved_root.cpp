#include "engine/perfect/solved_root.hpp"

#include <algorithm>
#include <random>

#include "engine/perfect/line.hpp"
#include "engine/pocket/pocket_file.hpp"
#include "engine/tables/distances.hpp"

namespace merel {
namespace {

// With no limit on the plies, a winner who has no distance tables hurries as if there were this one.
constexpr int most_dawdling = 50;

// So that the best are known if time runs out.
void put_likeliest_first(std::vector<Move>& moves, const Position& position, const Evaluator& evaluate) {
    std::ranges::stable_sort(
        moves, {}, [&](Move move) { return evaluate(features_of(position.after(move), true, longest_horizon)); });
}

}  // namespace

std::tuple<int, bool, bool, int, bool> SolvedRoot::Turn::rank() const {
    const Verdict verdict = value().verdict;
    const int known_end = distance > 0 ? distance : plies_to_mate;
    const int end = known_end > 0 ? known_end : no_limit;
    // A win that a repetition may spoil comes last; a loss that one may save, first.
    return {-static_cast<int>(verdict), verdict != Verdict::draw && exact != (verdict == Verdict::win),
            !safe || is_unjudged, static_cast<int>(verdict) * end, (plies_to_mate > 0) != (verdict == Verdict::win)};
}

std::optional<SolvedRoot> SolvedRoot::find(Job& job, tables::Store& store) {
    SolvedRoot root{job, store};
    if (store.empty() || !root.list_turns()) return std::nullopt;
    RepetitionJudge judge{job.game, root.resolver_, [&] { return job.must_stop(); }};
    root.sort_turns();
    // Repetitions only make draws, so they cannot change one.
    const auto is_decided = [](const Turn& turn) { return turn.value().verdict != Verdict::draw; };
    root.has_repeated_ =
        std::ranges::any_of(root.shown(), is_decided) && (judge.has_obstacles() || root.resolver_.failed());
    const Verdict last_shown = root.has_repeated_ ? Verdict::loss : root.shown().back().value().verdict;
    root.measure_turns(last_shown);
    if (root.has_repeated_) root.count_repetitions(judge);
    // Short of time, the results alone must do.
    if (root.resolver_.failed() && !root.resolver_.has_given_up()) return std::nullopt;

    const bool has_distances = store.has_distances() && root.read_distances(last_shown);
    root.keep_wins_safe(has_distances);
    root.sort_turns();
    if (has_distances) {
        root.announce_distances(judge);
    } else {
        root.prove_mates(judge);
    }
    if (job.game.rules().max_plies > 0) root.count_length();
    return root;
}

std::span<const SolvedRoot::Turn> SolvedRoot::contenders() const {
    return {turns_.begin(), std::ranges::upper_bound(turns_, shown().back().rank(), {}, &Turn::rank)};
}

bool SolvedRoot::is_open() const {
    return turns_.front().value().verdict == Verdict::draw && std::ranges::any_of(turns_, &Turn::is_open);
}

bool SolvedRoot::list_turns() {
    std::vector<Move> moves = job_.root_moves();
    if (const pocket::PocketFile* const file = store_.pocket())
        put_likeliest_first(moves, game_.position(), file->evaluator());
    const auto is_out_of_time = [&] { return resolver_.has_given_up() && job_.is_short_of_time(); };
    for (const Move move : moves) {
        const Setup next = after_turn(game_.current(), move, game_.rules());
        const auto verdict = game_.would_draw(next.position) ? Verdict::draw : resolver_.verdict(next);
        if (resolver_.failed() && !is_out_of_time()) return false;
        turns_.push_back({.move = move,
                          .converts = tables::is_conversion(move, game_.rules()),
                          .next = next,
                          .next_value = {verdict.value_or(Verdict::draw)},
                          .exact = verdict.has_value(),
                          .is_unjudged = resolver_.failed()});
        if (resolver_.failed()) return true;
    }
    if (job_.options.seed != 0) {
        std::mt19937_64 random{job_.random_seed()};
        std::rotate(turns_.begin(), turns_.begin() + static_cast<std::ptrdiff_t>(random() % turns_.size()),
                    turns_.end());
    }
    // A few forced turns or a spent clock need no table, but then the position may well lie outside them all.
    return resolver_.verdict(game_.current()) || !resolver_.failed() || is_out_of_time();
}

void SolvedRoot::sort_turns() {
    std::ranges::stable_sort(turns_, [](const Turn& a, const Turn& b) {
        if (a.rank() != b.rank()) return a.rank() < b.rank();
        if (a.value() != b.value()) return is_better(a.value(), b.value());
        // Mills all count one ply, so look at what follows them.
        return is_better(b.next_value, a.next_value);
    });
}

// Plies cost far more than verdicts, so they are found only for the turns that could be shown.
void SolvedRoot::measure_turns(Verdict last_shown) {
    for (Turn& turn : turns_) {
        if (turn.value().verdict == Verdict::draw || turn.value().verdict < last_shown) continue;
        const std::optional<TableValue> value = resolver_.value(turn.next);
        turn.is_measured = value.has_value();
        turn.next_value = value.value_or(TableValue{turn.next_value.verdict, resolver_.plies_left(turn.next)});
    }
    sort_turns();
}

void SolvedRoot::count_repetitions(RepetitionJudge& judge) {
    for (auto turn = turns_.begin(); turn != turns_.end(); ++turn) {
        if (turn->converts || !turn->exact) continue;
        const bool wins = turn->value().verdict == Verdict::win;
        turn->safe = !wins || judge.is_clear(turn->next.position, turn->next_value);
        // Repetitions can only slow a win down, so one that is quick enough already need not be compared with more.
        const auto stays_ahead = [&](const Turn& earlier) {
            return earlier.exact && earlier.value().verdict == Verdict::win &&
                   !is_better(turn->value(), earlier.value());
        };
        if (std::count_if(turns_.begin(), turn, stays_ahead) >= std::ssize(shown())) {
            turn->exact = turn->safe;
            continue;
        }
        const std::optional<TableValue> corrected = judge.correct(turn->next, turn->next_value);
        turn->next_value = corrected.value_or(turn->next_value);
        // Tables for a shorter limit may not know the way round a repetition.
        turn->exact = corrected && (corrected->verdict != Verdict::draw || !store_.stand_in_limit() ||
                                    game_.would_draw(turn->next.position) ||
                                    game_.rules().clock_expired(turn->next.position, turn->next.clock));
    }
}

// A winner may take any way from which hurrying still wins, since he then repeats nothing by choice. It is the clock
// that makes him hurry in the end.
void SolvedRoot::keep_wins_safe(bool has_distances) {
    const bool needs_a_limit =
        game_.rules().limit_in(game_.position()) == no_limit && (!has_distances || has_repeated_);
    int quickest = no_limit;
    for (const Turn& turn : turns_) {
        if (turn.exact && turn.value().verdict == Verdict::win) quickest = std::min(quickest, turn.value().plies);
    }
    for (Turn& turn : turns_) {
        const TableValue value = turn.value();
        const bool dawdles = needs_a_limit && game_.clock() + value.plies > most_dawdling;
        turn.safe = value.verdict != Verdict::win || value.plies == quickest || (turn.safe && !dawdles);
    }
}

// All or none, so that the turns compare.
bool SolvedRoot::read_distances(Verdict last_shown) {
    for (Turn& turn : turns_) {
        if (turn.value().verdict == Verdict::draw || turn.value().verdict < last_shown) continue;
        const std::optional<TableValue> distance = tables::find_distance(store_, turn.next.position);
        if (!distance || distance->verdict != turn.next_value.verdict) {
            for (Turn& each : turns_) each.distance = 0;
            return false;
        }
        turn.distance = distance->plies + 1;
    }
    return true;
}

// A mate lies beyond every other win or loss, so it may be announced only where the turns stay in order.
// The wins are sought among so many of the first turns, and the losses likewise.
template <typename Prove>
void SolvedRoot::announce_mates(std::size_t wins, std::size_t losses, const Prove& prove) {
    for (Turn& turn : std::span{turns_}.first(wins)) {
        if (turn.value().verdict != Verdict::win || !prove(turn)) break;
    }
    if (shown().back().value().verdict == Verdict::loss) {
        while (losses-- > 0 && turns_[losses].value().verdict == Verdict::loss && prove(turns_[losses])) continue;
    }
    sort_turns();
}

// Past the limit or a repeated position, the loser may be able to bar the shortest way.
void SolvedRoot::announce_distances(const RepetitionJudge& judge) {
    const auto is_sure = [&](const Turn& turn) {
        return turn.distance > 0 && turn.distance <= game_.plies_to_max() &&
               tables::fits_clock(turn.distance - 1, turn.next, game_.rules()) &&
               (turn.move.is_irreversible() || judge.all_lie_beyond(store_, turn.distance - 1));
    };
    for (Turn& turn : turns_) {
        if (is_sure(turn)) turn.exact = turn.safe = true;
    }
    sort_turns();
    announce_mates(contenders().size(), contenders().size(), [&](Turn& turn) {
        turn.plies_to_mate = is_sure(turn) ? turn.distance : 0;
        return turn.plies_to_mate > 0;
    });
}

void SolvedRoot::prove_mates(const RepetitionJudge& judge) {
    EndProver prover{resolver_};
    // All the losses, since one that is not shown could still put off the end.
    announce_mates(shown().size(), turns_.size(), [&](Turn& turn) {
        const int plies = turn.value().plies;
        const bool is_clear = turn.move.is_irreversible() || judge.is_clear(turn.next.position, turn.next_value);
        const bool may_look = turn.exact && turn.is_measured && is_clear && (plies == 1 || !job_.must_stop());
        const bool ends = may_look && plies <= std::min(longest_mate, game_.plies_to_max()) &&
                          prover.ends_within(turn.next.position, {turn.next_value.verdict, plies - 1});
        if (ends) turn.plies_to_mate = plies;
        return ends;
    });
}

// A draw stays one. Any other result may come too late, and if its first mill does, it is a draw.
void SolvedRoot::count_length() {
    const int left = game_.plies_to_max() - 1;
    for (Turn& turn : turns_) {
        if (turn.value().verdict == Verdict::draw || turn.plies_to_mate > 0) continue;
        const int plies = turn.is_measured && turn.exact ? turn.next_value.plies : no_limit;
        if (turn.is_measured && turn.next_value.plies > left && !store_.stand_in_limit()) {
            turn = {.move = turn.move, .converts = turn.converts, .next = turn.next};
        } else if (!tables::ends_within(left, turn.next.position, game_.rules(), plies)) {
            turn.may_be_late = true;
            turn.exact = false;
        }
    }
    sort_turns();
}

}  // namespace merel
