#pragma once

#include <optional>

#include "engine/rules/game.hpp"
#include "engine/tables/store.hpp"

// Answers from a store's distance tables: the plies to the end of the game, the winner hurrying and the loser delaying,
// if no limit on the plies without a mill and no repetition gets in the way. None if a table is missing or damaged.
namespace merel::tables {

[[nodiscard]] std::optional<TableValue> find_distance(Store& store, const Position& position);

// Whether the no-mill limit cannot get in the way of so many plies to the end.
[[nodiscard]] constexpr bool fits_clock(int plies, const Setup& setup, const Rules& rules) {
    // The endgame's limit may begin after the first ply.
    return plies <= std::clamp(rules.plies_to_draw(setup.position, setup.clock), 0,
                               rules.has_endgame_limit() ? 1 + rules.shortest_limit() : no_limit);
}

// Whether the position's own entry is what its successors make it.
[[nodiscard]] std::optional<bool> distance_agrees_with_successors(Store& store, const Position& position);

}  // namespace merel::tables
