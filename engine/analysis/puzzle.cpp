#include "engine/analysis/puzzle.hpp"

#include <algorithm>
#include <array>
#include <unordered_set>

#include "engine/platform/dice.hpp"
#include "engine/rules/scatter.hpp"
#include "engine/rules/symmetry.hpp"
#include "engine/tables/sources.hpp"

namespace merel {
namespace {

constexpr std::size_t fewest_choices = 3;  // of two, a guess is right too often
constexpr int sure_enough = 950;           // in thousandths, for a result that is not proven
constexpr std::size_t easy_plies = 4;
constexpr std::size_t medium_plies = 8;
constexpr int most_tries_for_a_puzzle = 100'000;
constexpr std::uint64_t nodes_for_a_line = 20'000;

// The plies until this side takes a stone after the line's first turn, or wins. Very many if the line does not show it.
std::size_t plies_to_the_point(const Game& game, const std::vector<Move>& line, Side side) {
    Position position = game.position();
    for (std::size_t ply = 0; ply < line.size(); ++ply) {
        const bool is_ours = position.side() == side;
        position = after_turn(position, line[ply], game.rules());
        if (is_ours && ((ply > 0 && line[ply].is_capture()) || has_lost(position, game.rules()))) return ply + 1;
    }
    return max_ply;
}

Difficulty difficulty_of(std::size_t plies) {
    return plies <= easy_plies ? Difficulty::easy : plies <= medium_plies ? Difficulty::medium : Difficulty::hard;
}

// Graded by how far one must look to see what the solution gains.
void set_winning_line(Puzzle& puzzle, const std::vector<Line>& choices, Analyser& analyser) {
    Replay replay{puzzle.game};
    const Line& solution = choices.front();
    const auto takes = [](const Line& line) { return line.pv.front().is_capture(); };
    puzzle.line = demonstrate(analyser.oracle(), replay, solution).moves;
    // Any mill is easy to see, unless it matters which stone is taken.
    if (takes(solution) && std::ranges::count_if(choices, takes) == 1) return;
    puzzle.difficulty = difficulty_of(plies_to_the_point(puzzle.game, puzzle.line, puzzle.game.position().side()));
}

// Graded by how far one must look to refute each of the other turns.
void set_drawing_line(Puzzle& puzzle, const std::vector<Line>& choices, Analyser& analyser) {
    Replay replay{puzzle.game};
    puzzle.line = {choices.front().pv.front()};
    for (auto wrong = choices.begin() + 1; wrong != choices.end() && puzzle.difficulty < Difficulty::hard; ++wrong) {
        Demonstration shown = explain(analyser.oracle(), replay, choices.front(), *wrong, medium_plies + 2).punishment;
        shown.moves.insert(shown.moves.begin(), wrong->pv.front());
        puzzle.difficulty =
            std::max(puzzle.difficulty, difficulty_of(plies_to_the_point(puzzle.game, shown.moves, shown.gainer)));
    }
}

Position random_ending(Dice& dice, int most_stones, Variant variant) {
    std::array<int, 2> counts{};
    do {
        for (int& stones : counts) stones = fewest_stones + dice.below(stones_of(variant) - fewest_stones + 1);
    } while (counts[0] + counts[1] > most_stones);
    const Bitboard white = scatter(dice, counts[0]);
    return {white, scatter(dice, counts[1], white), 0, 0, Side::white};
}

// The result that exactly one turn reaches. Far quicker than make_puzzle(), which most positions would fail.
std::optional<Verdict> goal_with_one_solution(const Setup& setup, const Rules& rules, const TableSources& sources) {
    const std::optional<Verdict> goal = sources.verdict(setup);
    if (!goal || goal == Verdict::loss) return std::nullopt;
    int solutions = 0;
    for (const Move move : legal_moves(setup.position, rules)) {
        const std::optional<Verdict> reply = sources.verdict(after_turn(setup, move, rules));
        if (!reply || (reply == opposite(*goal) && ++solutions > 1)) return std::nullopt;
    }
    return solutions == 1 ? goal : std::nullopt;
}

}  // namespace

std::optional<Puzzle> make_puzzle(const Rules& rules, const Setup& setup, Analyser& analyser) {
    const Game game{rules, setup};
    if (game.legal_moves().size() < fewest_choices) return std::nullopt;
    // The second line gets as deep a search as the solution.
    const Finding finding = analyser.analyse(game, {}, {.lines = 2, .choices = true});
    const Verdict goal = likely_verdict(finding.best);
    const auto chance_of_goal = [&](const Line& line) {
        return line.wdl.win + (goal == Verdict::win ? 0 : line.wdl.draw);
    };
    const auto fails = [&](const Line& line) { return chance_of_goal(line) <= 1000 - sure_enough; };
    if (chance_of_goal(finding.best) < sure_enough ||
        !std::all_of(finding.choices.begin() + 1, finding.choices.end(), fails)) {
        return std::nullopt;
    }
    const auto is_proven = [](const Line& line) { return proven_verdict(line).has_value(); };
    Puzzle puzzle{.game = game, .goal = goal, .exact = std::ranges::all_of(finding.choices, is_proven)};
    (goal == Verdict::win ? set_winning_line : set_drawing_line)(puzzle, finding.choices, analyser);
    Replay replay{game};
    puzzle.merit = commend(analyser.oracle(), replay, finding.best);
    return analyser.is_stopped() ? std::nullopt : std::optional{std::move(puzzle)};
}

std::optional<Puzzle> puzzle_from_turn(const Rules& rules, const Finding& turn, Analyser& analyser) {
    std::optional<Puzzle> puzzle = make_puzzle(rules, turn.setup, analyser);
    // A turn may be a mistake only because it repeats a position, which a puzzle knows nothing of.
    if (puzzle && puzzle->line.front() == turn.played->pv.front()) puzzle.reset();
    return puzzle;
}

std::vector<Puzzle> puzzles_from_tables(const PuzzleSelection& selection, const Rules& rules,
                                        tables::TablebaseCache& tables,
                                        const std::function<void(const Puzzle&)>& on_found,
                                        const SearchControl* control) {
    const std::shared_ptr<const Tablebase> files = tables.tables_for(rules);
    TableSources sources;
    sources.prepare(rules, files.get(), tables.pool().get());
    const int most_stones = std::min(selection.most_stones, sources.most_stones());
    if (most_stones < 2 * fewest_stones) return {};

    Analyser analyser{{.nodes = nodes_for_a_line}, 1, tables, control};
    Dice dice{selection.seed};
    std::unordered_set<Key> seen;
    std::vector<Puzzle> puzzles;
    for (int tries = 0; puzzles.size() < selection.count && tries < most_tries_for_a_puzzle; ++tries) {
        if (control != nullptr && control->checkpoint) control->checkpoint();
        if (analyser.is_stopped()) break;
        const Setup setup{random_ending(dice, most_stones, rules.variant)};
        const auto goal = goal_with_one_solution(setup, rules, sources);
        // Left to chance, most would ask to stop a mill. So the goals take turns, while both can be found.
        const Verdict in_turn = puzzles.size() % 2 == 0 ? Verdict::win : Verdict::draw;
        const bool is_patient = tries < most_tries_for_a_puzzle / 2;
        if (!goal || *goal != selection.goal.value_or(is_patient ? in_turn : *goal)) continue;
        if (!seen.insert(canonical(setup.position).key).second) continue;
        std::optional<Puzzle> puzzle = make_puzzle(rules, setup, analyser);
        if (!puzzle || !puzzle->exact || !selection.admits(*puzzle)) continue;
        if (on_found) on_found(*puzzle);
        puzzles.push_back(std::move(*puzzle));
        tries = 0;
    }
    std::ranges::stable_sort(puzzles, {}, &Puzzle::difficulty);
    return puzzles;
}

}  // namespace merel
