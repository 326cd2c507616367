#pragma once

#include <functional>
#include <string>

#include "engine/rules/game.hpp"
#include "engine/search/limits.hpp"

namespace merel {

inline constexpr int max_perft_depth = 64;

// Writes `<turn>: <count>` as each first turn is counted, then `Nodes searched: <total>`; each line with its end.
// False, and no total, if it was stopped.
bool write_perft(const Game& game, int depth, const SearchControl& control,
                 const std::function<void(const std::string&)>& write);

}  // namespace merel
