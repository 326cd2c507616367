#include "protocol/session/coach_tasks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <utility>

#include "engine/tables/built_in.hpp"
#include "protocol/explain/coach.hpp"
#include "protocol/explain/puzzle_record.hpp"
#include "protocol/explain/wording.hpp"
#include "protocol/record/tags.hpp"
#include "protocol/session/command.hpp"
#include "protocol/session/replies.hpp"

namespace merel {
namespace {

using CoachWork = std::function<Result<std::string>(const CoachRequest&, const Record&, const TaskContext&)>;

Task coach_task(CoachRequest request, std::string_view no_answer, CoachWork work) {
    const Rules rules = request.state.game.rules();
    const auto shared = std::make_shared<const CoachRequest>(std::move(request));
    const auto run = [=, work = std::move(work)](const TaskContext& context) {
        const Result<std::string> answer = work(*shared, to_record(shared->state), context);
        return table_notes(shared->tables->tables_for(rules).get(), shared->hide_table_folder) +
               (answer ? *answer : error_line(answer.error().message).append(no_answer));
    };
    return {.work = run, .network = rules.variant, .without_network = [=] { return std::string{no_answer}; }};
}

constexpr std::string_view unknown_value = "probe unknown\n";

std::string probe_reply(const Game& game, const TableSources& tables) {
    // As for `go`, a draw that the game has run past is the front-end's affair.
    if (const auto outcome = game.outcome(); outcome && !outcome->winner) return "probe draw\n";
    const ExactValue value =
        probe_position(tables, game.passed_draw() ? Game{game.rules(), game.current()} : game, {}, false).value;
    if (value.result == Verdict::draw) return "probe draw\n";
    // Tables for a shorter limit know a way, if not the quickest.
    const std::optional<TableValue> some_way = value.result ? tables.value(game.current()) : std::nullopt;
    if (!value.plies_to_mill && !some_way) return std::string{unknown_value};
    return fmt::format("probe {} {}\n", name_of(*value.result),
                       value.plies_to_mill ? *value.plies_to_mill : some_way->plies);
}

Result<PuzzleSelection> parse_selection(Words words) {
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

}  // namespace

Task probe_task(CoachRequest request, bool with_moves) {
    // The book comes with the network.
    const Game& game = request.state.game;
    const bool may_read_book = tables::has_built_in_openings(game.rules()) && game.position().hands() > 0;
    const auto work = [=](const CoachRequest& asked, const Record& record, const TaskContext&) -> Result<std::string> {
        const Rules& rules = record.game.rules();
        const std::shared_ptr<const Tablebase> files = asked.tables->tables_for(rules);
        TableSources sources;
        sources.prepare(rules, files.get(), asked.tables->pool().get());
        const bool is_half_turn = !asked.state.pending.is_none();
        if (with_moves)
            return is_half_turn ? Error{"a capture is due, and half a turn has no value"} : probe_row(record, sources);
        return is_half_turn || is_morabaraba(record) ? std::string{unknown_value} : probe_reply(record.game, sources);
    };
    Task task = coach_task(std::move(request), with_moves ? no_object : unknown_value, work);
    if (!may_read_book) task.network.reset();
    return task;
}

Task hint_task(CoachRequest request) {
    return coach_task(std::move(request), no_object,
                      [](const CoachRequest& asked, const Record& record, const TaskContext& context) {
                          Analyser analyser{asked.limits, asked.hash_mb, *asked.tables, &context.control};
                          return hint_row(record, analyser, asked.state.pending);
                      });
}

Task review_task(CoachRequest request, bool only_last) {
    return coach_task(std::move(request), review_end,
                      [=](const CoachRequest& asked, const Record& record, const TaskContext& context) {
                          Analyser analyser{asked.limits, asked.hash_mb, *asked.tables, &context.control};
                          const std::size_t turns = record.game.moves().size();
                          review_turns(record, analyser, asked.detail, only_last && turns > 0 ? turns - 1 : 0,
                                       context.write);
                          return std::string{review_end};
                      });
}

Result<Task> puzzle_task(CoachRequest request, Words words) {
    const Result<PuzzleSelection> selection = parse_selection(words);
    if (!selection) return selection.error();
    return coach_task(std::move(request), no_object,
                      [=](const CoachRequest& asked, const Record& record, const TaskContext& context) {
                          return puzzle_row(*selection, record.game.rules(), *asked.tables, context.control);
                      });
}

}  // namespace merel
