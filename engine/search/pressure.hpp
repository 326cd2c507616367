#pragma once

#include "engine/eval/evaluator.hpp"

namespace merel {

inline constexpr Score most_pressure = 16;

// What a turn is worth beyond its score, against an opponent who can err: more if it leaves harmless-looking replies
// that lose, and less if it goes back to an earlier position while ahead. Within most_pressure either way.
// The search does without it, since it won no more games. It is here for programs written against 1.0.
[[nodiscard]] Score pressure_of(const Game& game, Move move, const Evaluator& evaluator);

}  // namespace merel
