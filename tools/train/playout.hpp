#pragma once

#include <cstdint>
#include <vector>

#include "engine/eval/evaluator.hpp"

namespace merel::train {

// Plays one quick game by the network alone, and adds to `found` positions such as a search would ask about: the
// game's own and some of those a turn beside it. No search is used, so a change to the search leaves the weights alone.
void play_out(const Evaluator& evaluator, const Rules& rules, std::uint64_t seed, std::vector<Position>& found);

// Stones scattered at random, as in composed problems.
[[nodiscard]] Position scattered_position(std::uint64_t seed, Variant variant);

}  // namespace merel::train
