#pragma once

#include <string>
#include <string_view>

#include "engine/analysis/explanation.hpp"
#include "protocol/explain/colours.hpp"

// The cause of a fault, in words.
namespace merel {

// "wrong_stone", "open_mill": that of the deed or of the effect, whichever says more. Empty if there is neither.
[[nodiscard]] std::string_view name_of(const Cause& cause);

// What the worse turn does, without a subject: "leaves a mill open: d5xb6 follows". Empty if no cause is in sight.
[[nodiscard]] std::string cause_clause(const Explanation& explanation, const Colours& colours);
// What the better turn does, likewise: "blocks d5". It may be empty.
[[nodiscard]] std::string remedy_clause(const Explanation& explanation, const Colours& colours);

// What a winning line does in sight: "after a4 g4 g1, Black has 3 ways to slide against 9". It may be empty.
[[nodiscard]] std::string pressure_clause(const Demonstration& shown, const Colours& colours);

// "a7, d7 and g7"
[[nodiscard]] std::string point_list(Bitboard points, std::string_view last_joint = "and");

}  // namespace merel
