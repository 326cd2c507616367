#pragma once

#include "engine/perfect/table_sources.hpp"
#include "engine/search/thread_pool.hpp"

namespace merel {

// The tables count plies to the next mill. A short search may see the end of the game beyond it, and its line then
// takes the place of theirs in `solved`.
[[nodiscard]] Report find_short_mate(const Job& root, Report solved, const TableSources& sources, ThreadPool& threads);

}  // namespace merel
