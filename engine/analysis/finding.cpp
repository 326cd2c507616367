#include "engine/analysis/finding.hpp"

#include <algorithm>

namespace merel {
namespace {

// Chances, in thousandths, that a turn has changed the result. A blunder is a grave charge, so it needs good odds.
constexpr int blunder_odds = 750;
constexpr int mistake_odds = 400;
constexpr int inaccuracy_odds = 100;
constexpr int as_good_as_proven = 990;

// By how many plies a turn in a lost position brought the end, or else the next mill, nearer.
int plies_hastened(const Finding& turn) {
    const Line& played = *turn.played;
    if (is_mate(turn.best.score) && is_mate(played.score)) return turn.best.score - played.score;
    const bool is_known = turn.plies_to_mill > 0 && played.plies_to_mill > 0;
    return is_known && !played.pv.front().is_capture() ? turn.plies_to_mill - played.plies_to_mill : 0;
}

bool stands_lost(Side side, const Line& line, Side mover) {
    return likely_verdict(line) == (side == mover ? Verdict::loss : Verdict::win);
}

}  // namespace

std::span<const Move> first_turns(const Line& line, std::size_t turns) {
    return std::span{line.pv}.first(std::min(line.pv.size(), turns));
}

std::optional<Verdict> proven_verdict(const Line& line) {
    if (is_decisive(line.score)) return line.score > 0 ? Verdict::win : Verdict::loss;
    return line.exact ? std::optional{Verdict::draw} : std::nullopt;
}

Verdict likely_verdict(const Line& line) {
    if (const auto verdict = proven_verdict(line)) return *verdict;
    return line.wdl.win >= 500 ? Verdict::win : line.wdl.loss >= 500 ? Verdict::loss : Verdict::draw;
}

Score cost(const Finding& finding) {
    if (!finding.played) return 0;
    const Line& best = finding.best;
    const Line& played = *finding.played;
    // A proof and an estimate of the same result differ only in how far the search saw.
    if (proven_verdict(best) == Verdict::win && played.wdl.win >= as_good_as_proven) return 0;
    if (proven_verdict(played) == Verdict::loss && best.wdl.loss >= as_good_as_proven) return 0;
    const auto lead = [](const Line& line) { return std::clamp(line.score, -largest_lead, largest_lead); };
    return std::max(0, lead(best) - lead(played));
}

// By chances and not by stones: a stone matters in a level game, and hardly in a decided one. A proven result has all
// the chances, so the same scale serves with tables.
Judgement judge(const Line& best, const Line& played) {
    const int game_lost = played.wdl.loss - best.wdl.loss;
    const int changed = std::max(game_lost, best.wdl.win - played.wdl.win);
    if (game_lost >= blunder_odds) return Judgement::blunder;
    if (changed >= mistake_odds) return Judgement::mistake;
    return changed >= inaccuracy_odds ? Judgement::inaccuracy : Judgement::sound;
}

Judgement judge(const Finding& finding) {
    return cost(finding) == 0 ? Judgement::sound : judge(finding.best, *finding.played);
}

bool has_only_move(const Finding& finding) {
    const std::vector<Line>& choices = finding.choices;
    return choices.size() > 1 && std::all_of(choices.begin() + 1, choices.end(), [&](const Line& choice) {
               return likely_verdict(choice) < likely_verdict(finding.best) &&
                      judge(finding.best, choice) >= Judgement::mistake;
           });
}

bool is_explained(const Finding& finding, bool lost_here) {
    return finding.explanation && (lost_here || judge(finding) != Judgement::sound);
}

std::optional<std::size_t> find_losing_turn(std::span<const Finding> turns) {
    if (turns.empty() || turns.back().passed_draw) return std::nullopt;
    const auto lost_after = [&](Side side, std::size_t index) {
        return stands_lost(side, *turns[index].played, turns[index].mover());
    };
    const Side loser = lost_after(Side::white, turns.size() - 1) ? Side::white : Side::black;
    if (!lost_after(loser, turns.size() - 1)) return std::nullopt;
    std::size_t first_lost = turns.size() - 1;
    while (first_lost > 0 && lost_after(loser, first_lost - 1)) --first_lost;

    // A search may see the loss only some turns after its cause: then the last slip before that is to blame.
    std::optional<std::size_t> last_with_a_cost;
    for (std::size_t index = first_lost + 1; index-- > 0;) {
        const Finding& turn = turns[index];
        if (turn.mover() != loser || cost(turn) == 0) continue;
        if (judge(turn) != Judgement::sound) return index;
        if (stands_lost(loser, turn.best, loser)) continue;
        if (index == first_lost) return index;
        if (!last_with_a_cost) last_with_a_cost = index;
    }
    return last_with_a_cost;
}

std::optional<LostStart> find_lost_start(std::span<const Finding> turns) {
    if (turns.empty() || turns.back().passed_draw) return std::nullopt;
    const Finding& first = turns.front();
    // A first turn that wins comes with a choice of others, but the opponent has had none yet.
    LostStart lost{stands_lost(first.mover(), first.best, first.mover()) ? first.mover() : other(first.mover())};
    const auto stays_lost = [&](const Finding& turn) { return stands_lost(lost.loser, *turn.played, turn.mover()); };
    if (!std::ranges::all_of(turns, stays_lost)) return std::nullopt;
    std::pair most{0, 0};
    for (std::size_t index = 0; index < turns.size(); ++index) {
        const std::pair given{cost(turns[index]), plies_hastened(turns[index])};
        if (turns[index].mover() != lost.loser || given <= most) continue;
        most = given;
        lost.costliest_turn = index;
    }
    return lost;
}

std::size_t count_judged(std::span<const Finding> turns, Side side, Judgement judgement) {
    return std::ranges::count_if(turns,
                                 [&](const Finding& turn) { return turn.mover() == side && judge(turn) == judgement; });
}

}  // namespace merel
