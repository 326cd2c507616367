#include "engine/analysis/hint.hpp"

#include <algorithm>

#include "engine/analysis/finding.hpp"
#include "engine/analysis/prober.hpp"

namespace merel {
namespace {

// The turn, those in sight after it, and enough to see that a gain lasts.
constexpr std::size_t plies_of_a_hint = plies_in_sight + 3;

Hint::Purpose purpose_of(const Game& game, Move move, bool mill_is_closed) {
    using Purpose = Hint::Purpose;
    const Position& now = game.position();
    const Position next = after_turn(now, move, game.rules());
    const auto more_threats = [&](Side side) {
        return count(threats_of(next, side, game.rules())) -
               count(threats_of(now.without_our_ban(), side, game.rules()));
    };
    if (has_lost(next, game.rules()))
        return move.is_capture() && is_too_few(next.total(next.side())) ? Purpose::wins : Purpose::blocks_all;
    const bool counts = now.closes_mill(move, game.rules().variant) && !game.rules().are_safe(now.theirs());
    if (counts && !mill_is_closed) return Purpose::closes_mill;
    if (more_threats(other(now.side())) < 0) return Purpose::stops_mill;
    if (mill_is_closed || more_threats(now.side()) <= 0) return Purpose::none;
    return count(threats_of(next, now.side(), game.rules())) > 1 ? Purpose::threatens_mills : Purpose::threatens_mill;
}

// The best of the other turns, if even that gives the result away.
std::optional<Line> failing_rival(Oracle& oracle, Replay& replay, const Line& line, const std::vector<Move>& rivals) {
    const Verdict verdict = likely_verdict(line);
    const TableSources& tables = oracle.tables(replay);
    const auto keeps = [&](Move move) { return result_of_turn(tables, replay.game(), move) >= verdict; };
    if (std::ranges::any_of(rivals, keeps)) return std::nullopt;
    const auto fails = [&](const Line& rival) {
        return likely_verdict(rival) < verdict && judge(line, rival) >= Judgement::mistake;
    };
    Line rival = oracle.best_line(replay, oracle.short_limits(rivals));
    if (fails(rival) && !proven_verdict(rival)) rival = oracle.best_line(replay, oracle.full_limits(rivals));
    return fails(rival) ? std::optional{rival} : std::nullopt;
}

}  // namespace

Hint commend(Oracle& oracle, Replay& replay, const Line& line, std::vector<Move> choices) {
    const Game& game = replay.game();
    const Position now = game.position();
    const Move move = line.pv.front();
    const auto more_slides = [&](Side side) {
        return slides_of(after_turn(now, move, game.rules()), side, game.rules().variant) -
               slides_of(now.without_our_ban(), side, game.rules().variant);
    };
    Hint hint{.move = move,
              .line = line,
              .mover = now.side(),
              .purpose = purpose_of(game, move, !choices.empty()),
              .verdict = likely_verdict(line),
              .is_proven = proven_verdict(line).has_value(),
              .shown = {.gainer = now.side(), .moves = {move}},
              .slides_gained = more_slides(now.side()),
              .slides_taken = -more_slides(other(now.side()))};
    if (const MoveList all = game.legal_moves(); choices.empty()) choices.assign(all.begin(), all.end());
    std::erase(choices, move);
    hint.has_choice = !choices.empty();
    if (hint.ends_game() || hint.verdict == Verdict::loss) return hint;

    if (hint.verdict == Verdict::win) hint.shown = demonstrate(oracle, replay, line, plies_of_a_hint);
    if (const auto rival = hint.has_choice ? failing_rival(oracle, replay, line, choices) : std::nullopt) {
        hint.next_best = explain(oracle, replay, line, *rival, plies_of_a_hint);
    }
    return hint;
}

}  // namespace merel
