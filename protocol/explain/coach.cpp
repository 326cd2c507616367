#include "protocol/explain/coach.hpp"

#include <algorithm>
#include <limits>
#include <random>

#include "engine/tables/store.hpp"
#include "protocol/explain/advice.hpp"
#include "protocol/explain/probe.hpp"
#include "protocol/explain/puzzle_record.hpp"
#include "protocol/explain/rows.hpp"
#include "protocol/explain/wording.hpp"

namespace merel {
namespace {

Origin only_entry() { return {.line = 1, .entry = 1}; }

// It stands for a turn that is not judged: it costs nothing, and leaves nobody lost.
Finding level_turn() { return {.played = Line{}}; }

// The first of the turns so far that may yet be named as the losing one, in a game with this last turn.
std::size_t first_suspect(std::vector<Finding>& turns, Finding last) {
    const std::size_t judged = turns.size();
    last.best = *last.played;
    turns.push_back(std::move(last));
    const std::size_t if_lost_for_good = find_losing_turn(turns).value_or(judged);
    turns.insert(turns.end() - 1, level_turn());
    const std::size_t if_lost_later = find_losing_turn(turns).value_or(judged);
    turns.resize(judged);
    return std::min(if_lost_for_good, if_lost_later);
}

}  // namespace

std::optional<int> plain_plies(const ExactValue& value, const TableSources& tables, const Setup& setup) {
    if (value.result == Verdict::draw) return 0;
    if (!value.result || value.plies_to_mill) return value.plies_to_mill;
    if (tables.files() != nullptr && tables.files()->is_pocket() && setup.position.hands() > 0) return untold_plies;
    const std::optional<TableValue> some_way = tables.value(setup);
    return some_way ? std::optional{some_way->plies} : std::nullopt;
}

Result<std::string> probe_row(const Record& record, const TableSources& tables, bool with_moves) {
    return to_text(
        {.origin = only_entry(), .game = record.game, .probe = probe_position(tables, record.game, {}, with_moves)},
        {.format = RowFormat::jsonl, .with_moves = with_moves});
}

Result<std::string> hint_row(const Record& record, Analyser& analyser, Move step) {
    if (record.game.outcome()) return Error{"the game is over, so there is no turn to suggest"};
    const Hint hint = find_hint(analyser, record.game, step);
    const bool is_whole = !analyser.is_stopped();
    const Demonstration shown = is_whole ? hint.shown : Demonstration{.moves = {hint.move}};
    std::string text;
    RowWriter row{text, RowFormat::jsonl};
    row.add_word("move", to_text(hint.move));
    row.add_text("reason",
                 is_whole ? hint_reason(hint, colours_of(record)) : "It was the best when the search was stopped.");
    row.add_words("motifs", shown.motifs, [](const Motif& motif) { return name_of(motif.kind); });
    row.add_moves("line", shown.moves);
    row.add_bool("exact", is_whole && hint.is_proven);
    row.end();
    return text;
}

void review_turns(const Record& record, Analyser& analyser, const Detail& detail, std::size_t first,
                  const std::function<void(const std::string&)>& on_row) {
    const std::vector<Move>& moves = record.game.moves();
    if (first >= moves.size()) return;
    const auto judge_turn = [&](Replay& replay, std::size_t index) {
        replay.advance_to(index);
        return analyser.analyse(replay, moves[index], detail);
    };
    // The last turn tells who has lost, if anyone has, and so whose turns must wait.
    Replay to_end{record.game};
    const Finding last = judge_turn(to_end, moves.size() - 1);

    Review review{record, {}, false, only_entry()};
    review.is_game = true;
    std::vector<Finding>& turns = review.findings;
    turns.resize(first, level_turn());
    Replay replay{record.game};
    std::size_t given = first;
    while (turns.size() < moves.size() && !analyser.is_stopped()) {
        for (const std::size_t end = first_suspect(turns, last); given < end; ++given) {
            on_row(review_row(review, given, RowFormat::jsonl));
        }
        Finding turn = turns.size() + 1 == moves.size() ? last : judge_turn(replay, turns.size());
        if (!analyser.is_stopped()) turns.push_back(std::move(turn));
    }
    if (turns.size() == moves.size()) review.losing_turn = Review{record, turns}.losing_turn;
    for (; given < turns.size(); ++given) on_row(review_row(review, given, RowFormat::jsonl));
}

Result<PuzzleSelection> parse_puzzle_selection(Words words) {
    PuzzleSelection selection{.seed = 0};
    for (; !words.empty(); words = words.subspan(2)) {
        const std::string name = to_lower(words.front());
        const std::string value = words.size() > 1 ? to_lower(words[1]) : "";
        if (name == "seed") {
            const auto seed = parse_integer(value, name, 0, std::numeric_limits<std::int64_t>::max());
            if (!seed) return seed.error();
            selection.seed = *seed;
        } else if (name == "difficulty") {
            const auto grade = std::ranges::find(difficulty_names, value) - difficulty_names.begin();
            if (grade == std::ssize(difficulty_names))
                return Error{"difficulty must be easy, medium or hard, not " + quote(value)};
            selection.difficulty = static_cast<Difficulty>(grade);
        } else if (name == "goal") {
            if (value != "win" && value != "draw") return Error{"goal must be win or draw, not " + quote(value)};
            selection.goal = value == "win" ? Verdict::win : Verdict::draw;
        } else {
            return Error{"puzzle takes difficulty, goal and seed, not " + quote(words.front())};
        }
    }
    return selection;
}

Result<std::string> puzzle_row(PuzzleSelection selection, const Rules& rules, tables::TablebaseCache& tables,
                               const SearchControl& control) {
    selection.count = 1;
    if (selection.seed == 0) selection.seed = std::random_device{}();
    const std::vector<Puzzle> found = puzzles_from_tables(selection, rules, tables, {}, &control);
    if (found.empty() && control.stop) return Error{"stopped before a puzzle was found"};
    if (found.empty()) return Error{"the tables hold no such puzzle; " + solve_command_for(rules) + " writes more"};
    const Puzzle& puzzle = found.front();
    std::string text;
    RowWriter row{text, RowFormat::jsonl};
    row.add_word("position", to_text(puzzle.game.current()));
    row.add_word("goal", name_of(puzzle.goal));
    row.add_moves("solutions", std::span{puzzle.line}.first(1));
    row.add_moves("line", puzzle.line);
    row.add_text("task", task_text(puzzle, {}));
    row.add_text("explanation", solution_text(puzzle, {}));
    row.add_word("difficulty", difficulty_names[static_cast<std::size_t>(puzzle.difficulty)]);
    row.add_bool("exact", puzzle.exact);
    row.end();
    return text;
}

}  // namespace merel
