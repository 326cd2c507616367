#include "engine/analysis/prober.hpp"

#include <algorithm>
#include <tuple>

#include "engine/book/book.hpp"
#include "engine/book/code.hpp"
#include "engine/perfect/repetition.hpp"
#include "engine/search/candidates.hpp"
#include "engine/tables/built_in.hpp"
#include "engine/tables/distances.hpp"

namespace merel {
namespace {

// With more positions than this to steer clear of, no way round them is looked for. It bounds the work for a position.
constexpr std::size_t most_repeated = 100;
// With pocket tables, no way round and no reply is searched once so many positions have been.
constexpr std::uint64_t most_searched = 200'000;

bool ends_game_at_once(const Position& position, const Rules& rules) {
    return std::ranges::any_of(legal_moves(position, rules),
                               [&](Move move) { return has_lost(after_turn(position, move, rules), rules); });
}

// Whether the plies to the next mill are those to the end: any mill ends the game, or the winner's next turn does.
bool counts_to_end(const Position& position, TableValue value, const Rules& rules) {
    const bool any_mill_ends = position.total(Side::white) == fewest_stones &&
                               position.total(Side::black) == fewest_stones &&
                               (position.hands() == 0 || !tables::placements_convert(rules));
    if (value.plies == 0 || any_mill_ends) return true;
    return value.verdict == Verdict::win && value.plies == 1 && ends_game_at_once(position, rules);
}

bool loses_in_two(const Position& position, TableValue value, const Rules& rules) {
    const auto loses = [&](Move move) { return ends_game_at_once(after_turn(position, move, rules), rules); };
    return value.verdict == Verdict::loss && value.plies <= 2 &&
           std::ranges::all_of(legal_moves(position, rules), loses);
}

// Lowest is best: quick wins; draws by their share of natural replies that lose, then by room; turns of unknown value;
// slow losses. A distance that is not known lies further off than one that is.
auto rank_of_move(const MoveValue& turn) {
    const auto& [result, to_mill, to_end, may_take_longer] = turn.value;
    if (!result) return std::tuple{2, 0.0, 0};
    if (*result == Verdict::draw) {
        const int traps = turn.losing_replies ? turn.losing_natural_replies : 0;
        return std::tuple{1, -traps / std::max<double>(turn.natural_replies, 1), -turn.room};
    }
    const int sign = static_cast<int>(*result);
    return std::tuple{sign > 0 ? 0 : 3, sign * static_cast<double>(to_end.value_or(no_limit)),
                      sign * to_mill.value_or(no_limit)};
}

class Prober {
public:
    Prober(const TableSources& tables, const Game& game)
        : tables_(tables), game_(game), rules_(game.rules()), setup_(game.current()) {}

    ExactValue value() {
        const std::optional<TableValue> value = own_value();
        if (value) return in_time(setup_, with_distances(setup_, *value, true), 0);
        return {rules_.forced_placements(setup_.position) > 0 ? result_ahead(setup_, false, 0) : std::nullopt};
    }

    ExactValue value_of(Move move) {
        const Setup next = after_turn(setup_, move, rules_);
        const std::optional<TableValue> value = value_ahead(next, !move.is_irreversible());
        const bool converts = tables::is_conversion(move, rules_);
        if (!value) {
            ExactValue bare{result_of(move)};
            if (converts && bare.result.value_or(Verdict::draw) != Verdict::draw) bare.plies_to_mill = 1;
            return bare;
        }
        ExactValue exact = in_time(next, with_distances(next, *value, !move.is_irreversible()), 1);
        if (exact.result != value->verdict) return exact;
        const TableValue before = before_turn(*value, converts);
        exact.result = before.verdict;
        if (before.verdict != Verdict::draw && (converts || exact.plies_to_mill)) exact.plies_to_mill = before.plies;
        if (exact.plies_to_end) ++*exact.plies_to_end;
        return exact;
    }

    std::vector<MoveValue> move_values() {
        std::vector<MoveValue> turns;
        for (const Move move : legal_moves(setup_.position, rules_)) turns.push_back({move, value_of(move)});
        for (MoveValue& turn : turns) {
            if (turn.value.result == Verdict::draw) count_replies(turn);
        }
        std::ranges::stable_sort(turns, {}, rank_of_move);
        return turns;
    }

    std::optional<Verdict> result_of(Move move) {
        const auto reply = result_ahead(after_turn(setup_, move, rules_), !move.is_irreversible(), 1);
        return reply ? std::optional{opposite(*reply)} : std::nullopt;
    }

    Move forced_turn() {
        const std::optional<TableValue> own = own_value();
        if (!own || own->verdict == Verdict::draw || (rules_.max_plies > 0 && value().result != own->verdict))
            return {};
        const bool wins = own->verdict == Verdict::win;
        // Of equal turns the network's favourite looks most natural, and asking for it first spares look-ups.
        Candidates turns;
        const Evaluator evaluate{rules_.variant};
        for (const Move move : legal_moves(setup_.position, rules_)) {
            const Score mill_first = tables::is_conversion(move, rules_) ? 4 * max_evaluation : 0;
            turns.add({move, mill_first - evaluate(after_turn(setup_, move, rules_), rules_)});
        }
        Move best;
        int most = -no_limit;  // plies to the winner's mill, negative for the winner
        while (!turns.empty()) {
            const Move move = turns.take_best().move;
            const bool converts = tables::is_conversion(move, rules_);
            if (!converts && most >= (wins ? -own->plies : own->plies)) break;
            // A loser's own mill would start the count again, so it is kept for when the winner's is next.
            if (!wins && converts && own->plies > 2) continue;
            if (wins && result_of(move) != Verdict::win) continue;
            const auto next = value_ahead(after_turn(setup_, move, rules_), !move.is_irreversible());
            if (!next || next->verdict != opposite(own->verdict)) return {};
            // A winner's mills are told apart by the way to the next.
            const int plies = !wins ? next->plies + 1 : converts ? no_limit - next->plies : -next->plies - 1;
            if (plies > most) std::tie(best, most) = std::pair{move, plies};
        }
        return best;
    }

private:
    std::optional<TableValue> own_value() {
        const std::optional<TableValue> value = tables_.value(setup_, &memory_);
        return value ? with_repetitions(setup_, *value) : value;
    }

    // From the built-in openings, where they are for a shorter limit or lack the plies, or from the book.
    [[nodiscard]] std::optional<Verdict> opening_verdict(const Setup& setup) const {
        tables::Store* const openings = tables_.openings();
        if (openings == nullptr) return std::nullopt;
        if (stones_placed(setup.position, rules_.variant) <= tables::built_in_plies) {
            return tables::Resolver{*openings}.verdict(setup);
        }
        const auto verdict = book::built_in_bytes() != nullptr ? book::Book{rules_}.verdict(setup) : std::nullopt;
        return verdict == Verdict::draw && openings->stand_in_limit() ? std::nullopt : verdict;
    }

    std::optional<Verdict> verdict_ahead(const Setup& setup, bool can_repeat) {
        if (can_repeat && game_.would_draw(setup.position)) return Verdict::draw;
        const std::optional<Verdict> verdict = tables_.verdict(setup, &memory_);
        if (!verdict) return opening_verdict(setup);
        if (verdict == Verdict::draw || !can_repeat || !has_obstacles(setup)) return verdict;
        const std::optional<TableValue> value = value_ahead(setup, true);
        return value ? std::optional{value->verdict} : std::nullopt;
    }

    // With the game's length counted too, in a position so many plies ahead.
    std::optional<Verdict> result_ahead(const Setup& setup, bool can_repeat, int ahead) {
        const std::optional<Verdict> verdict = verdict_ahead(setup, can_repeat);
        if (const auto result = in_time(setup, {verdict}, ahead).result; result || !verdict) return result;
        const std::optional<TableValue> value = value_ahead(setup, can_repeat);
        return value ? in_time(setup, with_distances(setup, *value, can_repeat), ahead).result : std::nullopt;
    }

    // A draw stays one under max_plies. Any other result may come too late, and surely does if its first mill does.
    [[nodiscard]] ExactValue in_time(const Setup& setup, ExactValue value, int ahead) const {
        if (rules_.max_plies == 0 || value.result == Verdict::draw) return value;
        const int left = game_.plies_to_max() - ahead;
        const int fewest = value.plies_to_end.value_or(value.plies_to_mill.value_or(0));
        if (!has_lost(setup.position, rules_) && (left <= 0 || fewest > left)) return {Verdict::draw};
        const bool is_sure = (value.plies_to_end && !value.may_take_longer) ||
                             tables::ends_within(left, setup.position, rules_, value.plies_to_mill.value_or(no_limit));
        return is_sure ? value : ExactValue{};
    }

    // Counted when first needed, as most positions are settled without.
    std::size_t repeated() {
        if (!repeated_) repeated_ = game_.repeated().size();
        return *repeated_;
    }

    // Whether a position that would draw by repetition may lie on the way of a win. Most are draws, which cannot.
    bool has_obstacles(const Setup& setup) {
        tables::Store* const store = tables_.store_for(setup.position);
        if (store == nullptr || repeated() == 0 || repeated() > most_repeated) return repeated() > 0;
        if (!has_obstacles_) {
            tables::Resolver resolver{*store, &memory_};
            has_obstacles_ = RepetitionJudge{game_, resolver, {}}.has_obstacles() || resolver.failed();
        }
        return *has_obstacles_;
    }

    [[nodiscard]] bool is_weary() const { return memory_.remembered() > most_searched; }

    // A position that is one short of a repetition is a draw now, which can delay a result or spoil it.
    std::optional<TableValue> with_repetitions(const Setup& setup, TableValue value) {
        tables::Store* const store = tables_.store_for(setup.position);
        if (value.plies <= 1 || store == nullptr || repeated() == 0) return value;
        const auto draws = [&](Move move) { return game_.would_draw(after_turn(setup.position, move, rules_)); };
        if (value.verdict == Verdict::loss && std::ranges::any_of(legal_moves(setup.position, rules_), draws)) {
            return TableValue{};
        }
        if (repeated() > most_repeated) return std::nullopt;
        using Judged = RepetitionJudge::Judged;
        const Judged judged = setup == setup_ ? Judged::own_position : Judged::next_positions;
        tables::Resolver resolver{*store, &memory_};
        resolver.give_up_if([&] { return is_weary(); });
        const auto corrected = RepetitionJudge{game_, resolver, [] { return false; }, judged}.correct(setup, value);
        const bool is_doubtful = corrected == TableValue{} && rests_on_shorter_limit(setup.position);
        return is_doubtful || resolver.failed() ? std::nullopt : corrected;
    }

    // Of a position that the game could reach next.
    std::optional<TableValue> value_ahead(const Setup& setup, bool can_repeat) {
        if (can_repeat && game_.would_draw(setup.position)) return TableValue{};
        const std::optional<TableValue> value = tables_.value(setup, &memory_);
        return value && can_repeat ? with_repetitions(setup, *value) : value;
    }

    // Whether a position that would draw by repetition is nearer to the end than so many plies, and so may lie on the
    // way.
    bool may_repeat_within(int plies, tables::Store& distances) {
        if (repeated() == 0) return false;
        return repeated() > most_repeated || std::ranges::any_of(game_.repeated(), [&](const Position& position) {
                   const std::optional<TableValue> distance = tables::find_distance(distances, position);
                   return !distance || (distance->verdict != Verdict::draw && distance->plies < plies);
               });
    }

    [[nodiscard]] bool rests_on_shorter_limit(const Position& position) const {
        tables::Store* const store = tables_.store_for(position);
        if (store == nullptr || !store->stand_in_limit()) return false;
        const std::optional<tables::TableId> id = tables::table_of(position, rules_.variant);
        const std::optional<tables::Entry> entry = id ? store->look_up(*id, position) : std::nullopt;
        return !entry || entry->is_stand_in;
    }

    ExactValue with_distances(const Setup& setup, TableValue value, bool can_repeat) {
        const Position& position = setup.position;
        if (value.verdict == Verdict::draw) return {Verdict::draw};
        if (counts_to_end(position, value, rules_)) return {value.verdict, value.plies, value.plies};
        if (loses_in_two(position, value, rules_)) return {value.verdict, value.plies, 2};

        ExactValue exact{value.verdict};
        // A longer limit may let a quicker mill win too, unless none could be quicker.
        const bool is_quickest = value.plies <= (value.verdict == Verdict::win ? 1 : 2);
        if (is_quickest || !rests_on_shorter_limit(position)) exact.plies_to_mill = value.plies;
        tables::Store* const files = tables_.files();
        const auto distance = files != nullptr ? tables::find_distance(*files, position) : std::nullopt;
        if (distance && distance->verdict == value.verdict) {
            exact.plies_to_end = distance->plies;
            exact.may_take_longer = !tables::fits_clock(distance->plies, setup, rules_) ||
                                    (can_repeat && may_repeat_within(distance->plies, *files));
        }
        return exact;
    }

    void count_replies(MoveValue& turn) {
        const Setup next = after_turn(setup_, turn.move, rules_);
        const Side side = setup_.position.side();
        turn.room =
            slides_of(next.position, side, rules_.variant) - slides_of(next.position, other(side), rules_.variant);
        turn.replies = turn.losing_replies = 0;
        if (game_.would_draw(next.position) || rules_.clock_expired(next.position, next.clock) ||
            game_.plies_to_max() == 1)
            return;
        const MoveList replies = legal_moves(next.position, rules_);
        turn.replies = static_cast<int>(replies.size());
        const auto is_careful = [&](Move reply) {
            return reply.is_capture() || threats_of(after_turn(next.position, reply, rules_), side, rules_) == 0;
        };
        const bool can_parry = std::ranges::any_of(replies, is_careful);
        for (const Move reply : replies) {
            const bool is_natural = !can_parry || is_careful(reply);
            if (is_natural) ++turn.natural_replies;
            const bool can_repeat = !turn.move.is_irreversible() && !reply.is_irreversible();
            const auto verdict =
                is_weary() ? std::nullopt : result_ahead(after_turn(next, reply, rules_), can_repeat, 2);
            if (!verdict) return turn.losing_replies.reset();
            if (verdict == Verdict::win) ++*turn.losing_replies;
            if (verdict == Verdict::win && is_natural) ++turn.losing_natural_replies;
        }
    }

    const TableSources& tables_;
    const Game& game_;
    const Rules& rules_;
    const Setup& setup_;
    std::optional<std::size_t> repeated_;  // positions that would draw by repetition
    std::optional<bool> has_obstacles_;
    pocket::Memory memory_;
};

}  // namespace

Probe probe_position(const TableSources& tables, const Game& game, Move played, bool with_moves) {
    if (const std::optional<Outcome> outcome = game.first_outcome(); outcome && !outcome->winner) {
        return {.value = {Verdict::draw}, .played = {Verdict::draw}};
    }
    Prober prober{tables, game};
    return {.value = prober.value(),
            .played = played.is_none() ? ExactValue{} : prober.value_of(played),
            .moves = with_moves ? prober.move_values() : std::vector<MoveValue>{}};
}

std::optional<Verdict> result_of_turn(const TableSources& tables, const Game& game, Move move) {
    return Prober{tables, game}.result_of(move);
}

Move forced_turn(const TableSources& tables, const Game& game) { return Prober{tables, game}.forced_turn(); }

bool probe_reads_network(const Game& game) {
    return tables::has_built_in_openings(game.rules()) && book::is_covered(game.position(), game.rules().flying);
}

}  // namespace merel
