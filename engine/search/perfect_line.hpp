#pragma once

#include <vector>

#include "engine/tables/resolver.hpp"

// What follows a won or lost position. Both stop after a fixed number of look-ups, so that a perfect turn stays quick.
namespace merel {

// Best play from the game's position, whose value this is, towards the next mill.
[[nodiscard]] std::vector<Move> best_line(Game game, TableValue value, tables::Resolver& resolver);

// The tables count plies to the next mill. This says whether the game itself is proven to end within so many.
[[nodiscard]] bool ends_within(const Position& position, TableValue value, tables::Resolver& resolver);

}  // namespace merel
