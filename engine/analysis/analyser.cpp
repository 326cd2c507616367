#include "engine/analysis/analyser.hpp"

#include <algorithm>

#include "engine/rules/symmetry.hpp"

namespace merel {
namespace {

constexpr int confirming_factor = 4;  // times the nodes

// While placing, a turn may be the mirror image of the best, and then has the same line.
std::optional<Line> mirrored_line(const Position& position, const Line& line, Move move) {
    for (int symmetry = 1; move.is_placement() && symmetry < symmetry_count; ++symmetry) {
        if (transform(position, symmetry) != position || transform(line.pv.front(), symmetry) != move) continue;
        Line image = line;
        for (Move& turn : image.pv) turn = transform(turn, symmetry);
        return image;
    }
    return std::nullopt;
}

void put_first(std::vector<Line>& lines, const Line& line) {
    std::erase_if(lines, [&](const Line& old) { return old.pv.front() == line.pv.front(); });
    lines.insert(lines.begin(), line);
}

}  // namespace

Finding Analyser::analyse(const Game& game, Move played, const Detail& detail) {
    Replay replay{game};
    replay.advance_to(game.moves().size());
    return analyse(replay, played, detail);
}

void Analyser::analyse_turns(const Game& game, const Detail& detail, const std::function<void(Finding)>& on_finding) {
    Replay replay{game};
    for (std::size_t index = 0; index < game.moves().size(); ++index) {
        replay.advance_to(index);
        Finding finding = analyse(replay, game.moves()[index], detail);
        if (is_stopped()) return;
        on_finding(std::move(finding));
    }
}

Finding Analyser::analyse(Replay& replay, Move played, const Detail& detail) {
    if (!played.is_none()) replay.pass_draw();
    Finding finding{.setup = replay.setup(), .outcome = replay.game().outcome(), .passed_draw = replay.passed_draw()};
    if (finding.outcome) {
        if (finding.passed_draw) finding.outcome = Outcome{finding.passed_draw->ending};
        return finding;
    }
    oracle_.forget();
    const TableSources& tables = oracle_.tables(replay);
    const bool is_known = detail.adapts_nodes && tables.verdict(replay.game().current());
    if (is_known) compare(finding, replay, played, oracle_.short_limits(detail.among), detail.lines);
    const bool is_settled = is_known && finding.is_exact();
    Limits limits = oracle_.full_limits(detail.among);
    if (!is_settled) compare(finding, replay, played, limits, detail.lines);
    const auto is_proven = [&] { return proven_verdict(finding.best) && proven_verdict(*finding.played); };
    if (detail.adapts_nodes && limits.nodes && judge(finding) != Judgement::sound && !is_proven()) {
        *limits.nodes *= confirming_factor;
        compare(finding, replay, played, limits, detail.lines);
    }
    if (finding.played) give_reasons(finding, replay);
    if (detail.choices) rate_choices(finding, replay, is_settled ? oracle_.short_limits() : oracle_.full_limits());
    return finding;
}

void Analyser::give_reasons(Finding& finding, Replay& replay) {
    const Line& played = *finding.played;
    if (judge(finding) != Judgement::sound) {
        finding.explanation = explain(oracle_, replay, finding.best, played);
        return;
    }
    // It may yet be named as the turn that lost the game.
    if (cost(finding) > 0) finding.explanation = explain(oracle_, replay, finding.best, played, plies_in_sight);
    if (likely_verdict(played) == Verdict::loss || likely_verdict(played) != likely_verdict(finding.best)) return;
    Hint merit = commend(oracle_, replay, played);
    if (merit.verdict == Verdict::win || merit.next_best) finding.merit = std::move(merit);
}

void Analyser::compare(Finding& finding, Replay& replay, Move played, const Limits& limits, int lines) {
    const Report report = oracle_.search(replay, limits, std::max(lines, 1));
    Line& best = finding.best = report.lines.front();
    finding.plies_to_mill = report.plies_to_mill;
    finding.depth = report.depth;
    finding.nodes += report.nodes;
    if (lines > 0) finding.lines = report.lines;
    if (played.is_none()) return;

    const auto listed = std::ranges::find(report.lines, played, [](const Line& line) { return line.pv.front(); });
    finding.played = listed != report.lines.end() ? *listed : mirrored_line(finding.setup.position, best, played);
    if (finding.played) return;

    // Scores compare only at one depth. The limits are whole again: a near mate ends the first search after a few
    // nodes, which say nothing of what this turn needs.
    Limits alone = limits;
    alone.depth = std::max(report.depth, 1);
    alone.search_moves = {played};
    const Report second = oracle_.search(replay, alone);
    Line& line = finding.played.emplace(second.lines.front());
    finding.nodes += second.nodes;
    if (proven_verdict(best) == Verdict::loss && !proven_verdict(line)) {
        // That proof covers every turn.
        line.score = best.score;
        line.wdl = best.wdl;
    } else if (line.score > best.score && (second.depth >= report.depth || is_decisive(line.score))) {
        // Given all the attention, a turn that the first search passed over may prove better.
        best = line;
        if (lines == 0) return;
        put_first(finding.lines, best);
        finding.lines.resize(report.lines.size());
    }
}

// One search shared by all turns is shallower than those for the best and the played, whose word stands.
void Analyser::rate_choices(Finding& finding, Replay& replay, const Limits& limits) {
    std::vector<Line>& choices = finding.choices = oracle_.search(replay, limits, max_moves).lines;
    for (Line& choice : choices) {
        if (choice.score <= finding.best.score || choice.exact) continue;
        choice.score = finding.best.score;
        choice.wdl = finding.best.wdl;
    }
    for (const Line& line : finding.lines) put_first(choices, line);
    if (finding.played) put_first(choices, *finding.played);
    std::ranges::stable_sort(choices, std::greater{}, &Line::score);
    put_first(choices, finding.best);
}

Hint find_hint(Analyser& analyser, const Game& game, Move part) {
    Replay replay{game};
    replay.advance_to(game.moves().size());
    replay.pass_draw();
    const std::vector<Move> choices = part.is_none() ? std::vector<Move>{} : captures_after(part, game);
    return commend(analyser.oracle(), replay, analyser.analyse(replay, {}, {.among = choices}).best, choices);
}

}  // namespace merel
