#include "protocol/session/coach_tasks.hpp"

#include <fmt/format.h>

#include <utility>

#include "engine/eval/network.hpp"
#include "protocol/explain/coach.hpp"
#include "protocol/explain/wording.hpp"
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
    return {.work = run, .network = network_of(rules.variant), .endings = rules, .without_network = [=] {
                return std::string{no_answer};
            }};
}

constexpr std::string_view unknown_value = "probe unknown\n";

std::string probe_reply(const Game& game, const TableSources& tables) {
    // As for `go`, a draw that the game has run past is the front-end's affair.
    if (const auto outcome = game.outcome(); outcome && !outcome->winner) return "probe draw\n";
    const ExactValue value = probe_position(tables, game.passed_draw() ? game.from_here() : game, {}, false).value;
    if (value.result == Verdict::draw) return "probe draw\n";
    const std::optional<int> plies = plain_plies(value, tables, game.current());
    if (plies == untold_plies) return fmt::format("probe {}\n", name_of(*value.result));
    return plies ? fmt::format("probe {} {}\n", name_of(*value.result), *plies) : std::string{unknown_value};
}

}  // namespace

Task probe_task(CoachRequest request, Verb verb) {
    const bool is_json = verb != Verb::probe;
    const bool reads_network = probe_reads_network(request.state.game);
    const auto work = [=](const CoachRequest& asked, const Record& record, const TaskContext&) -> Result<std::string> {
        const Rules& rules = record.game.rules();
        const std::shared_ptr<const Tablebase> files = asked.tables->tables_for(rules);
        TableSources& sources = *asked.sources;
        sources.prepare(rules, files.get(), asked.tables->pool().get());
        const bool is_half_turn = !asked.state.pending.is_none();
        if (is_json && is_half_turn) return Error{"a capture is due, and half a turn has no value"};
        if (is_json) return probe_row(record, sources, verb == Verb::probe_moves);
        return is_half_turn ? std::string{unknown_value} : probe_reply(record.game, sources);
    };
    Task task = coach_task(std::move(request), is_json ? no_object : unknown_value, work);
    if (!reads_network) task.network.reset();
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
    const Result<PuzzleSelection> selection = parse_puzzle_selection(words);
    if (!selection) return selection.error();
    return coach_task(std::move(request), no_object,
                      [=](const CoachRequest& asked, const Record& record, const TaskContext& context) {
                          return puzzle_row(*selection, record.game.rules(), *asked.tables, context.control);
                      });
}

}  // namespace merel
