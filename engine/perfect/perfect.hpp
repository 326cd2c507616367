#pragma once

#include <optional>

#include "engine/search/job.hpp"
#include "engine/search/report.hpp"

namespace merel {

namespace tables {
class Store;
}
class SolvedRoot;
class ThreadPool;

// The best turns by the tables alone, with the clock and the game's repetitions counted: the quickest win, the longest
// defence, or the draw in which an opponent is likeliest to go wrong. None unless the tables cover every turn.
// The limits cut short only what is not needed to keep the result. The game must not be over.
[[nodiscard]] std::optional<Report> play_perfectly(Job& job, tables::Store& store);
[[nodiscard]] Report answer_by_tables(Job& job, const SolvedRoot& root);

// The tables say which turns are allowed, and the search chooses among them. It is skipped where it has nothing to add.
[[nodiscard]] Report search_solved_root(Job& job, const SolvedRoot& root, ThreadPool& threads,
                                        const OnReport& on_report);
// The same where the tables end a few plies on: the search always runs, and no traps are weighed.
[[nodiscard]] Report search_opening(Job& job, const SolvedRoot& root, ThreadPool& threads, const OnReport& on_report);

}  // namespace merel
