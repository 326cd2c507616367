#pragma once

#include "engine/eval/score.hpp"
#include "engine/rules/rules.hpp"

namespace merel {

// An estimate without search, for the player to move, within max_evaluation.
[[nodiscard]] Score evaluate(const Position& position, const Rules& rules);

// How often a search's score turns out to be a win, a draw or a loss with best play.
[[nodiscard]] Wdl chances(Score score);

}  // namespace merel
