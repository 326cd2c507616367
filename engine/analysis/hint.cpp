#include "engine/analysis/hint.hpp"

namespace merel {
namespace {

constexpr std::size_t longest_hint_line = 9;  // plies; a gain further off is no help to a player

Hint::Purpose purpose_of(const Game& game, Move move, bool mill_is_closed) {
    using Purpose = Hint::Purpose;
    const auto mills_to_come = [&](const Position& position, Side side) {
        const Bitboard stones = position.stones(side);
        const Gait gait = gait_of(count(stones), position.hand(side), game.rules());
        return count(closing_points(stones, position.empty(), gait, game.rules().variant));
    };
    const Position& now = game.position();
    const Side us = now.side();
    const Position next = now.after(move);
    if (has_lost(next, game.rules())) return Purpose::wins;
    if (now.closes_mill(move, game.rules().variant) && !mill_is_closed) return Purpose::closes_mill;
    if (mills_to_come(next, other(us)) < mills_to_come(now, other(us))) return Purpose::stops_mill;
    if (mill_is_closed || mills_to_come(next, us) <= mills_to_come(now, us)) return Purpose::none;
    return mills_to_come(next, us) > 1 ? Purpose::threatens_mills : Purpose::threatens_mill;
}

bool is_short_and_clear(const Demonstration& shown) {
    return !shown.motifs.empty() && shown.moves.size() <= longest_hint_line;
}

// What the turn gains, or else what the next best would suffer.
Hint::Reason find_forcing_reason(Hint& hint, const Finding& finding, Analyser& analyser, Replay& replay) {
    if (hint.verdict == Verdict::win) {
        hint.shown = analyser.demonstrate(replay, finding.best);
        if (is_short_and_clear(hint.shown) && hint.shown.moves.size() > 1) return Hint::Reason::gain;
    }
    if (finding.lines.size() < 2) return Hint::Reason::only_turn;
    const Line& second = finding.lines[1];
    hint.next_best = second.pv.front();
    if (judge(finding.best, second) < Judgement::mistake) return Hint::Reason::none;
    hint.is_proven = proven_verdict(second).has_value();
    hint.shown = analyser.explain(replay, finding.best, second).punishment;
    return is_short_and_clear(hint.shown) ? Hint::Reason::punishment : Hint::Reason::only_keeps;
}

Hint::Reason find_quiet_reason(Hint& hint, const Game& game) {
    if (hint.verdict == Verdict::loss) return Hint::Reason::resists;
    if (hint.verdict == Verdict::win && hint.is_proven) return Hint::Reason::slow_win;
    const auto slides_gained = [&](Side side) {
        const Variant variant = game.rules().variant;
        return slides_of(game.position().after(hint.move), side, variant) - slides_of(game.position(), side, variant);
    };
    const int gained = slides_gained(hint.mover);
    hint.slides = std::max({gained, -slides_gained(other(hint.mover)), 0});
    if (hint.slides == 0) return Hint::Reason::gives_least;
    return hint.slides == gained ? Hint::Reason::makes_room : Hint::Reason::takes_room;
}

}  // namespace

Hint find_hint(Analyser& analyser, const Game& game, Move step, bool is_morabaraba) {
    Replay replay{game, is_morabaraba};
    replay.advance_to(game.moves().size());
    replay.pass_draw();
    Detail detail{.lines = 2};
    if (!step.is_none()) detail.among = captures_after(step, game);
    const Finding finding = analyser.analyse(replay, {}, detail);
    Hint hint{.move = finding.best.pv.front(),
              .purpose = purpose_of(game, finding.best.pv.front(), !step.is_none()),
              .mover = finding.mover(),
              .verdict = likely_verdict(finding.best),
              .is_proven = proven_verdict(finding.best).has_value()};
    if (hint.purpose == Hint::Purpose::wins) return hint;
    hint.reason = find_forcing_reason(hint, finding, analyser, replay);
    if (hint.reason == Hint::Reason::none && hint.purpose == Hint::Purpose::none) {
        hint.reason = find_quiet_reason(hint, game);
    }
    return hint;
}

}  // namespace merel
