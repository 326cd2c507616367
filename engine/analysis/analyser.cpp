#include "engine/analysis/analyser.hpp"

#include <algorithm>
#include <span>

#include "engine/rules/symmetry.hpp"

namespace merel {
namespace {

constexpr int confirming_factor = 4;  // times the nodes

// A line that stops before its point is carried on by short searches. The far end of a search's line is a guess.
constexpr std::uint64_t continuing_nodes = 20'000;
constexpr std::size_t longest_estimated_line = 16;
constexpr std::size_t longest_proven_line = 48;
constexpr std::size_t longest_drawn_line = 4;
constexpr std::size_t longest_line_without_a_point = 8;
constexpr std::size_t plies_past_the_point = 2;  // enough to see a stone won back, or a second one taken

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

// What holds under the rules that stand in for a game's own is only an estimate for that game.
void withdraw_proofs(Report& report) {
    report.plies_to_mill = 0;
    for (Line& line : report.lines) {
        line = {.score = std::clamp(line.score, -max_evaluation, max_evaluation), .wdl = line.wdl, .pv = line.pv};
    }
}

// What the opponent gains in the line after its first turn, with no more searches.
Demonstration read_reply(Game& game, const Line& line) {
    const Side opponent = other(game.position().side());
    const std::size_t turns = game.moves().size();
    for (const Move move : first_turns(line, 1 + longest_estimated_line)) game.play(move);
    Demonstration shown = find_motifs(game, turns + 1, opponent);
    take_back_to(game, turns);
    return shown;
}

void drop_flying(Demonstration& shown) {
    std::erase_if(shown.motifs, [](const Motif& one) { return one.kind == Motif::Kind::flying; });
}

}  // namespace

Finding Analyser::analyse(const Game& game, Move played, const Detail& detail) {
    Replay replay{game};
    replay.advance_to(game.moves().size());
    return analyse(replay, played, detail);
}

void Analyser::analyse_turns(const Game& game, bool is_morabaraba, const Detail& detail,
                             const std::function<void(Finding)>& on_finding) {
    Replay replay{game, is_morabaraba};
    for (std::size_t index = 0; index < game.moves().size(); ++index) {
        replay.advance_to(index);
        Finding finding = analyse(replay, game.moves()[index], detail);
        if (is_stopped()) return;
        on_finding(std::move(finding));
    }
}

Finding Analyser::analyse(Replay& replay, Move played, const Detail& detail) {
    if (!played.is_none()) replay.pass_draw();
    Finding finding{.setup = replay.setup(),
                    .outcome = replay.game().outcome(),
                    .passed_draw = replay.passed_draw(),
                    .is_morabaraba = replay.is_morabaraba()};
    if (finding.outcome) {
        if (finding.passed_draw) finding.outcome = Outcome{finding.passed_draw->ending};
        return finding;
    }
    // A position that the tables answer may take no nodes, and so reach no other checkpoint.
    if (control_.checkpoint) control_.checkpoint();
    searcher_.clear();
    Limits limits = limits_;
    limits.search_moves = detail.among;
    compare(finding, replay, played, limits, detail.lines);
    const auto is_proven = [&] { return proven_verdict(finding.best) && proven_verdict(*finding.played); };
    if (detail.confirms_faults && limits.nodes && judge(finding) != Judgement::sound && !is_proven()) {
        *limits.nodes *= confirming_factor;
        compare(finding, replay, played, limits, detail.lines);
    }
    if (judge(finding) != Judgement::sound) {
        finding.explanation = explain(replay, finding.best, *finding.played);
    } else if (cost(finding) > 0) {
        // It may yet be named as the turn that lost the game, but is not worth more searches.
        finding.explanation = Explanation{read_reply(replay.game(), *finding.played)};
    }
    if (detail.choices) rate_choices(finding, replay);
    return finding;
}

Report Analyser::search(Replay& replay, const Limits& limits, int lines) {
    const Game& game = replay.game();
    SearchOptions options{.multi_pv = lines, .store_pool = tables_.pool()};
    if (!replay.is_morabaraba()) options.tables = tables_.tables_for(game.rules());
    Report report = searcher_.run(game, limits, options, control_);
    if (replay.is_morabaraba()) withdraw_proofs(report);
    return report;
}

void Analyser::compare(Finding& finding, Replay& replay, Move played, const Limits& limits, int lines) {
    const Report report = search(replay, limits, std::max(lines, 1));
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
    const Report second = search(replay, alone);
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
void Analyser::rate_choices(Finding& finding, Replay& replay) {
    std::vector<Line>& choices = finding.choices = search(replay, limits_, max_moves).lines;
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

Explanation Analyser::explain(Replay& replay, const Line& best, const Line& played) {
    const Side mover = replay.setup().position.side();
    Explanation explanation{follow(replay, played, 1, other(mover))};
    // If the best turn leaves three stones too, their flying is not the fault.
    if (best.pv.front().is_capture()) drop_flying(explanation.punishment);
    if (best.wdl.win - played.wdl.win > (played.wdl.loss - best.wdl.loss) / 2) {
        Demonstration missed;
        if (best.pv.front().is_capture() && played.pv.front().is_capture()) {
            // Either turn takes a stone, so what was missed comes after that.
            missed = follow(replay, best, 1, mover);
            missed.moves.insert(missed.moves.begin(), best.pv.front());
        } else {
            missed = demonstrate(replay, best);
        }
        if (!missed.motifs.empty()) explanation.missed = std::move(missed);
    }
    return explanation;
}

Demonstration Analyser::demonstrate(Replay& replay, const Line& line) {
    Demonstration shown = follow(replay, line, 0, replay.setup().position.side());
    // That the mover can fly is the last turn's doing, and no merit of this one.
    drop_flying(shown);
    return shown;
}

// What happens after the line's first `skipped` turns.
Demonstration Analyser::follow(Replay& replay, const Line& line, std::size_t skipped, Side gainer) {
    const auto verdict = proven_verdict(line);
    const std::size_t longest = !verdict                   ? longest_estimated_line
                                : verdict == Verdict::draw ? longest_drawn_line
                                                           : longest_proven_line;
    Limits limits = limits_;
    limits.nodes = std::min(limits.nodes.value_or(continuing_nodes), continuing_nodes);
    Game& game = replay.game();
    const std::size_t first = game.moves().size() + skipped;
    const auto can_go_on = [&] { return game.moves().size() < first + longest && !game.outcome(); };
    const auto append = [&](const Line& more) {
        // Of a drawn line the tables vouch for the first turn alone.
        const std::size_t plies = proven_verdict(more) == Verdict::draw ? 1 : more.pv.size();
        for (std::size_t ply = 0; ply < plies && can_go_on(); ++ply) game.play(more.pv[ply]);
    };
    for (append(line);; append(search(replay, limits).lines.front())) {
        Demonstration shown = find_motifs(game, first, gainer);
        const std::size_t plies = game.moves().size() - first;
        if (shown.moves.size() + plies_past_the_point > plies && can_go_on()) continue;
        if (shown.motifs.empty()) shown.moves.resize(std::min(plies, longest_line_without_a_point));
        take_back_to(game, first - skipped);
        return shown;
    }
}

}  // namespace merel
