#pragma once

#include <functional>

#include "engine/analysis/puzzle.hpp"

namespace merel {

// In the files or built in.
[[nodiscard]] bool has_solved_endings(const Rules& rules, tables::TablebaseCache& tables);

// Random solved endings, the easiest first; no two are mirror images. Fewer than were asked for if such puzzles are
// too rare, or once control->stop is set. `on_found` sees each as it is found.
[[nodiscard]] std::vector<Puzzle> puzzles_from_tables(const PuzzleSelection& selection, const Rules& rules,
                                                      tables::TablebaseCache& tables,
                                                      const std::function<void(const Puzzle&)>& on_found = {},
                                                      const SearchControl* control = nullptr);

}  // namespace merel
