#include "tools/analyse/position_analyser.hpp"

#include <algorithm>

#include "engine/rules/symmetry.hpp"
#include "protocol/session/table_folder.hpp"

namespace merel::analyse {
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

}  // namespace

std::vector<PositionRef> positions_to_analyse(const Review& review) {
    const Entry& entry = review.entry;
    if (!entry.record) return {};
    const Game& whole = entry.record->game;
    std::vector<PositionRef> positions;
    Game recent{whole.rules(), whole.start()};
    PositionRef place{.first_clock = whole.start().clock};
    const auto start_again = [&](int clock) {
        recent = Game{whole.rules(), {recent.position(), clock}};
        place.first = place.index;
        place.first_clock = clock;
    };
    for (const Move move : whole.moves()) {
        if (recent.outcome()) {
            start_again(whole.rules().clock_expired(recent.clock()) ? 0 : recent.clock());
            place.past_draw = true;
        }
        place.played = move;
        if (!entry.is_position) positions.push_back(place);
        recent.play(move);
        ++place.index;
        if (move.is_placement() || move.is_capture()) start_again(recent.clock());
    }
    place.played = review.next_turn;
    if (entry.is_position) positions.push_back(place);
    return positions;
}

std::shared_ptr<const Tablebase> TableCache::tables_for(const Rules& rules) {
    if (folder_.empty()) return nullptr;
    const std::scoped_lock lock{mutex_};
    for (const auto& tables : open_) {
        if (tables->rules() == rules) return tables;
    }
    // A file could name other rules in every game.
    constexpr std::size_t most_open = 4;
    if (open_.size() == most_open) {
        collect_problems();
        open_.pop_back();
    }
    return open_.emplace_back(std::make_shared<Tablebase>(folder_, rules));
}

void TableCache::collect_problems() {
    for (const auto& tables : open_) {
        for (const TableProblem& problem : tables->take_problems()) {
            std::string text = to_text(problem);
            if (std::find(problems_.begin(), problems_.end(), text) == problems_.end()) {
                problems_.push_back(std::move(text));
            }
        }
    }
}

std::vector<std::string> TableCache::take_problems() {
    const std::scoped_lock lock{mutex_};
    collect_problems();
    const auto first_new = problems_.begin() + static_cast<std::ptrdiff_t>(problems_taken_);
    problems_taken_ = problems_.size();
    return {first_new, problems_.end()};
}

Finding PositionAnalyser::analyse(const Game& whole, const PositionRef& place) {
    Game game{whole.rules(), {whole.history()[place.first].position, place.first_clock}};
    for (std::size_t index = place.first; index < place.index; ++index) game.play(whole.moves()[index]);
    Finding finding = analyse(game, place.played);
    finding.setup = whole.history()[place.index];
    finding.past_draw = place.past_draw;
    return finding;
}

Finding PositionAnalyser::analyse(const Game& game, Move played, std::vector<Move> allowed) {
    Finding finding{.setup = game.current(), .outcome = game.outcome()};
    if (finding.outcome) return finding;
    searcher_.clear();
    Limits limits = limits_;
    limits.search_moves = std::move(allowed);
    compare(finding, game, played, limits);
    const auto is_proven = [&] { return proven_verdict(finding.best) && proven_verdict(*finding.played); };
    if (detail_.confirms_faults && limits.nodes && judge(finding) != Judgement::sound && !is_proven()) {
        *limits.nodes *= confirming_factor;
        compare(finding, game, played, limits);
    }
    if (judge(finding) != Judgement::sound) {
        finding.explanation = explain(game, finding.best, *finding.played);
    } else if (cost(finding) > 0) {
        // It may yet be named as the turn that lost the game, but is not worth more searches.
        Game next = game;
        next.play(played);
        const std::span<const Move> line = std::span{finding.played->pv}.subspan(1);
        finding.explanation = Explanation{
            find_motifs(next, line.first(std::min(line.size(), longest_estimated_line)), next.position().side())};
    }
    if (detail_.choices) rate_choices(finding, game);
    return finding;
}

Report PositionAnalyser::search(const Game& game, const Limits& limits, int lines) {
    return searcher_.run(game, limits, {.multi_pv = lines, .tables = tables_.tables_for(game.rules())});
}

void PositionAnalyser::compare(Finding& finding, const Game& game, Move played, const Limits& limits) {
    const Report report = search(game, limits, std::max(detail_.lines, 1));
    Line& best = finding.best = report.lines.front();
    finding.plies_to_mill = report.plies_to_mill;
    finding.depth = report.depth;
    finding.nodes += report.nodes;
    if (detail_.lines > 0) finding.lines = report.lines;
    if (played.is_none()) return;

    const auto listed = std::ranges::find(report.lines, played, [](const Line& line) { return line.pv.front(); });
    finding.played = listed != report.lines.end() ? *listed : mirrored_line(game.position(), best, played);
    if (finding.played) return;

    // Scores compare only at one depth. The limits are whole again: a near mate ends the first search after a few
    // nodes, which say nothing of what this turn needs.
    Limits alone = limits;
    alone.depth = std::max(report.depth, 1);
    alone.search_moves = {played};
    const Report second = search(game, alone);
    Line& line = finding.played.emplace(second.lines.front());
    finding.nodes += second.nodes;
    if (proven_verdict(best) == Verdict::loss && !proven_verdict(line)) {
        // That proof covers every turn.
        line.score = best.score;
        line.wdl = best.wdl;
    } else if (line.score > best.score && (second.depth >= report.depth || is_decisive(line.score))) {
        // Given all the attention, a turn that the first search passed over may prove better.
        best = line;
        if (detail_.lines == 0) return;
        put_first(finding.lines, best);
        finding.lines.resize(report.lines.size());
    }
}

// One search shared by all turns is shallower than those for the best and the played, whose word stands.
void PositionAnalyser::rate_choices(Finding& finding, const Game& game) {
    std::vector<Line>& choices = finding.choices = search(game, limits_, max_moves).lines;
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

Explanation PositionAnalyser::explain(const Game& game, const Line& best, const Line& played) {
    Game next = game;
    next.play(played.pv.front());
    Explanation explanation{follow(next, played, 1, next.position().side())};
    // If the best turn leaves three stones too, their flying is not the fault.
    if (best.pv.front().is_capture()) {
        std::erase_if(explanation.punishment.motifs, [](const Motif& one) { return one.kind == Motif::Kind::flying; });
    }
    if (best.wdl.win - played.wdl.win > (played.wdl.loss - best.wdl.loss) / 2) {
        Demonstration missed;
        if (best.pv.front().is_capture() && played.pv.front().is_capture()) {
            // Either turn takes a stone, so what was missed comes after that.
            next.undo();
            next.play(best.pv.front());
            missed = follow(next, best, 1, game.position().side());
            missed.moves.insert(missed.moves.begin(), best.pv.front());
        } else {
            missed = demonstrate(game, best);
        }
        if (!missed.motifs.empty()) explanation.missed = std::move(missed);
    }
    return explanation;
}

Demonstration PositionAnalyser::demonstrate(const Game& game, const Line& line) {
    Demonstration shown = follow(game, line, 0, game.position().side());
    // That the mover can fly is the last turn's doing, and no merit of this one.
    std::erase_if(shown.motifs, [](const Motif& one) { return one.kind == Motif::Kind::flying; });
    return shown;
}

// The line's first `skipped` turns are already in the game.
Demonstration PositionAnalyser::follow(const Game& game, const Line& line, std::size_t skipped, Side gainer) {
    const auto verdict = proven_verdict(line);
    const std::size_t longest = !verdict                   ? longest_estimated_line
                                : verdict == Verdict::draw ? longest_drawn_line
                                                           : longest_proven_line;
    Limits limits = limits_;
    limits.nodes = std::min(limits.nodes.value_or(continuing_nodes), continuing_nodes);
    Game end = game;
    std::vector<Move> moves;
    const auto append = [&](const Line& more, std::size_t first) {
        // Of a drawn line the tables vouch for the first turn alone.
        const std::size_t last = proven_verdict(more) == Verdict::draw ? 1 : more.pv.size();
        for (std::size_t ply = first; ply < last && moves.size() < longest && !end.outcome(); ++ply) {
            end.play(moves.emplace_back(more.pv[ply]));
        }
    };
    for (append(line, skipped);; append(search(end, limits).lines.front(), 0)) {
        Demonstration shown = find_motifs(game, moves, gainer);
        const bool is_whole = shown.moves.size() + plies_past_the_point <= moves.size();
        if (!is_whole && moves.size() < longest && !end.outcome()) continue;
        if (shown.motifs.empty()) shown.moves.resize(std::min(moves.size(), longest_line_without_a_point));
        return shown;
    }
}

}  // namespace merel::analyse
