#include "tools/probe/prober.hpp"

#include <algorithm>
#include <tuple>

#include "engine/tables/built_in.hpp"
#include "engine/tables/resolver.hpp"

namespace merel::probe {
namespace {

std::optional<TableValue> resolve(tables::Store& store, const Setup& setup, bool with_plies) {
    if (store.empty()) return std::nullopt;
    tables::Resolver resolver{store};
    if (with_plies) return resolver.value(setup);
    const std::optional<Verdict> verdict = resolver.verdict(setup);
    return verdict ? std::optional{TableValue{*verdict}} : std::nullopt;
}

bool repeats(const Question& question, const Position& position) {
    return std::ranges::find(question.would_draw, position) != question.would_draw.end();
}

bool wins_at_once(const Position& position, const Rules& rules) {
    return std::ranges::any_of(legal_moves(position, rules),
                               [&](Move move) { return has_lost(position.after(move), rules); });
}

// Lowest is best: quick wins, draws that leave the most ways to go wrong, turns of unknown value, slow losses.
// An end that is not known lies further off than one that is.
auto rank_of(const TurnValue& turn) {
    const auto& [result, to_mill, to_end, may_take_longer] = turn.value;
    if (!result) return std::tuple{2, 0.0, 0};
    if (*result == Verdict::draw) {
        return std::tuple{1, -turn.losing_replies.value_or(0) / std::max<double>(turn.replies.value_or(0), 1), 0};
    }
    const int sign = static_cast<int>(*result);
    return std::tuple{sign > 0 ? 0 : 3, sign * static_cast<double>(to_end.value_or(no_limit)), sign * *to_mill};
}

}  // namespace

void Prober::use_rules(const Rules& rules) {
    if (built_in_ && rules == rules_) return;
    rules_ = rules;
    files_ = folder_.tables_for(rules);
    built_in_ = pool_.built_in(rules);
    exact_built_in_ = tables::exact_built_in_stones(rules);
}

std::optional<TableValue> Prober::look_up(const Setup& setup, bool with_plies) const {
    if (has_lost(setup.position, rules_)) return TableValue{Verdict::loss, 0};
    if (rules_.clock_expired(setup.clock) || rules_.is_drawn_full(setup.position)) return TableValue{};
    if (const auto value = files_ ? resolve(files_->store(), setup, with_plies) : std::nullopt) return value;
    const int stones = setup.position.total(Side::white) + setup.position.total(Side::black);
    const auto value = resolve(*built_in_, setup, with_plies);
    // Under a very low limit only their draws are sure.
    return value && (stones <= exact_built_in_ || value->verdict == Verdict::draw) ? value : std::nullopt;
}

// Without distance tables it is known only where the next mill must be the end, or the end is a turn of the winner's
// away.
std::optional<int> Prober::plies_to_end(const Setup& setup, TableValue value) const {
    const Position& position = setup.position;
    const auto distance = files_ ? files_->probe_distance(position) : std::nullopt;
    if (distance && distance->verdict == value.verdict) return distance->plies;
    const auto loses_at_once = [&](Move move) { return wins_at_once(position.after(move), rules_); };
    const bool any_mill_ends = position.total(Side::white) == fewest_stones &&
                               position.total(Side::black) == fewest_stones &&
                               (position.hands() == 0 || !tables::placements_convert(rules_));
    if (value.plies == 0 || any_mill_ends) return value.plies;
    if (value.verdict == Verdict::win) {
        return value.plies == 1 && wins_at_once(position, rules_) ? std::optional{1} : std::nullopt;
    }
    const bool is_mated = value.plies <= 2 && std::ranges::all_of(legal_moves(position, rules_), loses_at_once);
    return is_mated ? std::optional{2} : std::nullopt;
}

ExactValue Prober::value_of(const Setup& setup) const {
    const std::optional<TableValue> value = look_up(setup, true);
    if (!value) return {};
    if (value->verdict == Verdict::draw) return {Verdict::draw};
    const std::optional<int> to_end = plies_to_end(setup, *value);
    return {value->verdict, value->plies, to_end,
            to_end > std::max(rules_.plies_to_draw(setup.clock, rules_.forced_placements(setup.position)), 0)};
}

ExactValue Prober::value_of_turn(const Question& question, Move move) const {
    const Setup next = after_turn(question.setup, move, rules_);
    if (repeats(question, next.position)) return {Verdict::draw};
    ExactValue value = value_of(next);
    if (!value.plies_to_mill) return value;
    const TableValue before = before_turn({*value.result, *value.plies_to_mill}, tables::is_conversion(move, rules_));
    return {before.verdict, before.plies, value.plies_to_end ? std::optional{*value.plies_to_end + 1} : std::nullopt,
            value.may_take_longer};
}

void Prober::count_replies(const Question& question, TurnValue& turn) const {
    const Setup next = after_turn(question.setup, turn.move, rules_);
    turn.replies = turn.losing_replies = 0;
    if (repeats(question, next.position) || rules_.clock_expired(next.clock)) return;
    const MoveList replies = legal_moves(next.position, rules_);
    turn.replies = static_cast<int>(replies.size());
    for (const Move reply : replies) {
        const Setup after_reply = after_turn(next, reply, rules_);
        if (repeats(question, after_reply.position)) continue;
        const std::optional<TableValue> value = look_up(after_reply, false);
        if (!value) return turn.losing_replies.reset();
        if (value->verdict == Verdict::win) ++*turn.losing_replies;
    }
}

Answer Prober::answer(const Question& question, bool with_turns) {
    use_rules(question.rules);
    const Setup& setup = question.setup;
    Answer answer{question.drawn_by_repetition ? ExactValue{Verdict::draw} : value_of(setup)};
    const bool is_drawn = question.drawn_by_repetition || rules_.clock_expired(setup.clock);
    // A record may run on past a draw.
    if (question.ply > 0) answer.played = is_drawn ? answer.value : value_of_turn(question, question.played);
    if (!with_turns || is_drawn) return answer;
    for (const Move move : legal_moves(setup.position, rules_)) {
        TurnValue& turn = answer.turns.emplace_back(TurnValue{move, value_of_turn(question, move)});
        if (turn.value.result == Verdict::draw) count_replies(question, turn);
    }
    std::ranges::stable_sort(answer.turns, {}, rank_of);
    return answer;
}

}  // namespace merel::probe
