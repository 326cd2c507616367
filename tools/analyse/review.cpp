#include "tools/analyse/review.hpp"

#include <algorithm>

#include "protocol/notation/notation.hpp"

namespace merel::analyse {
namespace {

// In thousandths of a game's point.
int expected_points(const Line& line) { return line.wdl.win + line.wdl.draw / 2; }

bool stands_lost(Side side, const Line& line, Side mover) {
    if (const auto verdict = proven_verdict(line)) return *verdict == (side == mover ? Verdict::loss : Verdict::win);
    return (side == mover ? line.wdl.loss : line.wdl.win) >= 500;
}

}  // namespace

std::optional<Verdict> proven_verdict(const Line& line) {
    if (is_decisive(line.score)) return line.score > 0 ? Verdict::win : Verdict::loss;
    return line.exact ? std::optional{Verdict::draw} : std::nullopt;
}

Score cost(const Finding& finding) {
    if (!finding.played) return 0;
    const auto lead = [](const Line& line) { return std::clamp(line.score, -largest_lead, largest_lead); };
    return std::max(0, lead(finding.best) - lead(*finding.played));
}

Judgement judge(const Finding& finding) {
    if (cost(finding) == 0) return Judgement::sound;
    if (finding.is_exact()) return finding.played->score < draw_score ? Judgement::blunder : Judgement::mistake;
    // By chances and not by stones: a stone matters in a level game, and hardly in a decided one.
    const int drop = expected_points(finding.best) - expected_points(*finding.played);
    if (drop >= 250) return Judgement::blunder;
    if (drop >= 120) return Judgement::mistake;
    return drop >= 50 ? Judgement::inaccuracy : Judgement::sound;
}

std::optional<std::size_t> losing_turn(const Review& review) {
    if (!review.is_game()) return std::nullopt;
    const std::vector<Finding>& turns = review.findings;
    const auto lost_after = [&](Side side, std::size_t index) {
        return stands_lost(side, *turns[index].played, turns[index].mover());
    };
    const Side loser = lost_after(Side::white, turns.size() - 1) ? Side::white : Side::black;
    const std::string_view result = review.record().result;
    if (!lost_after(loser, turns.size() - 1) || (result != "*" && result != (loser == Side::white ? "0-1" : "1-0"))) {
        return std::nullopt;
    }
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

std::size_t count_judged(const Review& review, Side side, Judgement judgement) {
    return std::count_if(review.findings.begin(), review.findings.end(),
                         [&](const Finding& turn) { return turn.mover() == side && judge(turn) == judgement; });
}

}  // namespace merel::analyse
