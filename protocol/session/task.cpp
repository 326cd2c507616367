#include "protocol/session/task.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <exception>
#include <memory>
#include <utility>

#include "engine/eval/evaluator.hpp"
#include "engine/levels/levels.hpp"
#include "engine/search/time_budget.hpp"
#include "engine/tables/tablebase.hpp"
#include "protocol/notation/notation.hpp"
#include "protocol/session/command.hpp"
#include "protocol/session/perft.hpp"
#include "protocol/session/replies.hpp"
#include "protocol/session/table_folder.hpp"

namespace merel {
namespace {

std::string best_move_line(const Report& report, const SearchRequest& request) {
    const Move best = report.best_move();
    if (best.is_none()) return std::string{no_best_move};
    if (request.dialect->split_captures) {
        return fmt::format("bestmove {}\n", first_word(to_split_text({&best, 1}, request.context.pending)));
    }
    if (request.dialect->names_ponder_move && !report.ponder_move().is_none()) {
        return fmt::format("bestmove {} ponder {}\n", to_text(best), to_text(report.ponder_move()));
    }
    return fmt::format("bestmove {}\n", to_text(best));
}

std::string search_and_report(Searcher& searcher, const SearchRequest& request, const TaskContext& context) {
    const Dialect& dialect = *request.dialect;
    // The first depths take less time than waking their reader, so their lines go out together.
    std::chrono::microseconds next_due = std::max<std::chrono::microseconds>(dialect.report_interval, Milliseconds{5});
    std::string unsent;
    const auto on_report = [&](const Report& report) {
        const std::string notes = table_notes(request.options.tables.get(), request.hide_table_folder);
        if (!notes.empty()) context.write(notes);
        if (dialect.report_interval.count() > 0) unsent.clear();
        unsent += dialect.info(report, request.context);
        if (report.elapsed < next_due) return;
        next_due = report.elapsed + dialect.report_interval;
        context.write(std::exchange(unsent, {}));
    };
    Limits limits = request.limits;
    limits.start = context.start;
    const Report result = searcher.run(request.game, limits, request.options, context.control, on_report);
    if (!unsent.empty()) context.write(unsent);
    if (result.failed_helpers > 0) {
        context.write(fmt::format("info string {} of the Threads failed, most likely for lack of memory\n",
                                  result.failed_helpers));
    }
    return best_move_line(result, request);
}

// A search that is stopped at once has only a first look to go by, and a level has that without a network.
std::string play_without_network(const SearchRequest& request) {
    const Report report = play_at_level(request.game, request.limits, {.level = Level::hard, .seed = 1});
    return request.dialect->info(report, request.context) + best_move_line(report, request);
}

std::string eval_reply(const Game& game) {
    if (const auto outcome = game.outcome()) {
        return fmt::format("eval none (the game is over: {}, {})\n", result_text(outcome), to_text(outcome->ending));
    }
    return fmt::format("eval {} (for {}, who is to move; 100 to a stone, without search)\n",
                       Evaluator{game.rules().variant}(game.current(), game.rules()), to_text(game.position().side()));
}

}  // namespace

std::string table_notes(const Tablebase* tables, bool hide_folder) {
    std::string notes;
    if (tables == nullptr) return notes;
    for (TableProblem problem : tables->take_problems()) {
        const bool is_folder =
            !problem.is_pocket && (problem.fault == TableFault::other_rules || problem.fault == TableFault::other_game);
        if (hide_folder) problem.path = is_folder ? "the server" : problem.path.filename();
        notes += fmt::format("info string {}\n", to_text(problem));
    }
    return notes;
}

std::string Task::run(const TaskContext& context) const {
    try {
        return work(context);
    } catch (const std::exception& error) {
        return failure_lines(fmt::format("the command failed: {}", error.what()));
    }
}

std::string Task::failure_lines(std::string_view cause) const { return error_line(cause).append(no_answer); }

Task search_task(SearchRequest request, std::function<Result<Searcher*>()> get_searcher) {
    const auto search = std::make_shared<const SearchRequest>(std::move(request));
    Task task{[search, get_searcher = std::move(get_searcher)](const TaskContext& context) {
        const auto searcher = get_searcher();
        if (!searcher) return error_line(searcher.error().message).append(no_best_move);
        return search_and_report(**searcher, *search, context);
    }};
    task.time = plan_time(search->limits, search->options.move_overhead).hard;
    if (uses_network(search->options) && !search->game.outcome()) {
        task.network = network_of(search->game.rules().variant);
        if (search->options.skill == max_skill) task.endings = search->game.rules();
    }
    task.without_network = [search] { return play_without_network(*search); };
    return task;
}

Task perft_task(const Game& game, int depth) {
    return {[game, depth](const TaskContext& context) -> std::string {
        return write_perft(game, depth, context.control, context.write) ? "" : "info string perft stopped: no total\n";
    }};
}

Task eval_task(const Game& game) {
    return {.work = [game](const TaskContext&) { return eval_reply(game); },
            .network = network_of(game.rules().variant),
            .without_network = [] { return "eval none (stopped before the network was loaded)\n"; }};
}

}  // namespace merel
