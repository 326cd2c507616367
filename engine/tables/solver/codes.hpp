#pragma once

#include <cstdint>
#include <cstring>

#include "engine/tables/value.hpp"

// While it is solved, an entry is one byte: the worth of a turn that leads to it, for the player who makes that turn.
// So the best turn is a plain maximum.
//
//   0          no turn at all: a loss at once
//   1..126     loses, in so many plies with this one
//   127..129   draws
//   130..255   wins, in 256 less so many plies
//
// Distances count whole moves instead, and are stored as they stand: see distance_of().
namespace merel::tables {

using Code = std::uint8_t;

inline constexpr Code mill_loses = 1;
inline constexpr Code safe_draw = 127;  // the player to move there can draw by a mill, so it never becomes a loss
inline constexpr Code open_draw = 128;
inline constexpr Code mill_draws = 129;
// For a mill that is worth less if it bars a slide. They beat all but a sure win, so a maximum shows where to look
// closer.
inline constexpr Code mill_may_draw = 253;
inline constexpr Code mill_may_win = 254;
inline constexpr Code mill_wins = 255;

// The most plies that a code can tell. It also stands for any more; see long_results.hpp.
inline constexpr int max_horizon = 125;

// For the player to move in the entry.
[[nodiscard]] constexpr TableValue value_of(Code code) {
    if (code < safe_draw) return {Verdict::win, code - 1};
    if (code > mill_draws) return {Verdict::loss, 255 - code};
    return {};
}

// The plies must lie short of the horizon.
[[nodiscard]] constexpr Code code_of(TableValue value) {
    if (value.verdict == Verdict::draw) return open_draw;
    return static_cast<Code>(value.verdict == Verdict::win ? value.plies + 1 : 255 - value.plies);
}

// Sixteen codes, in the compiler's portable vectors.
using Codes [[gnu::vector_size(16)]] = Code;

[[nodiscard]] inline Codes load_codes(const Code* from) {
    Codes codes;
    std::memcpy(&codes, from, sizeof codes);
    return codes;
}

[[nodiscard]] inline Codes all_codes(int code) { return Codes{} + static_cast<Code>(code); }
[[nodiscard]] inline Codes least(Codes a, Codes b) { return a < b ? a : b; }

}  // namespace merel::tables
