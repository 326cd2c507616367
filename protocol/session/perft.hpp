#pragma once

#include <atomic>
#include <functional>
#include <string>

#include "engine/rules/rules.hpp"

namespace merel {

inline constexpr int max_perft_depth = 64;

// Writes `<turn>: <count>` as each first turn is counted, then `Nodes searched: <total>`; each line with its end.
// False, and no total, if `stop` came first. `checkpoint` is as in SearchControl.
bool write_perft(const Position& position, const Rules& rules, int depth, const std::atomic<bool>& stop,
                 const std::function<void(std::string)>& write, const std::function<void()>& checkpoint = {});

}  // namespace merel
