#pragma once

#include "engine/eval/score.hpp"
#include "engine/rules/rules.hpp"

namespace merel {

// An estimate without search, for the player to move, within max_evaluation.
[[nodiscard]] Score evaluate(const Position& position, const Rules& rules);

}  // namespace merel
