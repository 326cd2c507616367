#include "protocol/session/task.hpp"

#include <fmt/format.h>

#include <utility>

#include "protocol/notation/notation.hpp"
#include "protocol/session/perft.hpp"
#include "protocol/session/replies.hpp"

namespace merel {
namespace {

std::string best_move_line(const Report& report, const SearchRequest& request) {
    const Move best = report.best_move();
    if (best.is_none()) return std::string{no_best_move};
    if (request.dialect->split_captures) {
        return fmt::format("bestmove {}\n", first_word(to_split_text({&best, 1}, request.context.capture_pending)));
    }
    if (request.dialect->names_ponder_move && !report.ponder_move().is_none()) {
        return fmt::format("bestmove {} ponder {}\n", to_text(best), to_text(report.ponder_move()));
    }
    return fmt::format("bestmove {}\n", to_text(best));
}

}  // namespace

Task search_task(Searcher& searcher, SearchRequest request) {
    return {[&searcher, request = std::move(request)](const SearchControl& control, const WriteLines& write) {
        const Dialect& dialect = *request.dialect;
        std::string skipped;
        std::chrono::microseconds next_due = dialect.report_interval;
        const auto on_report = [&](const Report& report) {
            const std::string notes = table_notes(request.options.tables.get(), request.hide_table_folder);
            if (!notes.empty()) write(notes);
            skipped = dialect.info(report, request.context);
            if (dialect.report_interval.count() > 0 && report.elapsed < next_due) return;
            next_due = report.elapsed + dialect.report_interval;
            write(std::exchange(skipped, {}));
        };
        const Report result = searcher.run(request.game, request.limits, request.options, control, on_report);
        if (!skipped.empty()) write(skipped);
        if (result.failed_helpers > 0) {
            write(fmt::format("info string {} of the Threads failed, most likely for lack of memory\n",
                              result.failed_helpers));
        }
        return best_move_line(result, request);
    }};
}

Task perft_task(const Game& game, int depth) {
    return {[position = game.position(), rules = game.rules(), depth](const SearchControl& control,
                                                                      const WriteLines& write) -> std::string {
        return write_perft(position, rules, depth, control.stop, write, control.checkpoint)
                   ? ""
                   : "info string perft stopped: no total\n";
    }};
}

Task probe_task(GameState state, std::shared_ptr<const Tablebase> tables, bool hide_table_folder) {
    return {.run =
                [state = std::move(state), tables = std::move(tables), hide_table_folder](const SearchControl&,
                                                                                          const WriteLines&) {
                    const std::string verdict = probe_reply(state, tables.get());
                    return table_notes(tables.get(), hide_table_folder) + verdict;
                },
            .is_search = false};
}

}  // namespace merel
