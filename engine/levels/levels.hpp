#pragma once

#include "engine/rules/game.hpp"
#include "engine/search/report.hpp"

namespace merel {

// A turn at easy, medium or hard; Searcher::run comes here for those. They think as people do, with a judgement of
// their own, so they stay as they are when the search or the evaluation improves. They use no tables and no clock,
// and take a few milliseconds at most. With a seed, the same game always gets the same turn.
[[nodiscard]] Report play_at_level(const Game& game, const Limits& limits, const SearchOptions& options);

// Likewise for a skill below max_skill. The higher ones search a fixed number of nodes with the network instead.
[[nodiscard]] Report play_with_skill(const Game& game, const Limits& limits, const SearchOptions& options);

// Whether a search with these options reads the network. The levels and the lower skills judge by themselves.
[[nodiscard]] bool uses_network(const SearchOptions& options);

}  // namespace merel
