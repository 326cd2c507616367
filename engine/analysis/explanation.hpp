#pragma once

#include <cstddef>

#include "engine/analysis/cause.hpp"
#include "engine/analysis/motifs.hpp"
#include "engine/analysis/oracle.hpp"

// Lines that show a result. A proven one is kept at every ply, and its line ends where the proof does. With tables it
// is forced: the quickest mill against the best defence. Any other line is the search's guess.
namespace merel {

// Why one turn is worse than another.
struct Explanation {
    Line worse;
    Line better;
    Cause cause;
    Demonstration punishment;  // from the position after the worse turn
    Demonstration missed;      // what the better would have gained; empty if that is not the point
};

// Enough plies for a win that needs all of the usual no-mill limit.
inline constexpr std::size_t whole_line = 56;

// What the player to move gains with this line, as far as so many plies show it.
[[nodiscard]] Demonstration demonstrate(Oracle& oracle, Replay& replay, const Line& line,
                                        std::size_t plies = whole_line);
[[nodiscard]] Explanation explain(Oracle& oracle, Replay& replay, const Line& better, const Line& worse,
                                  std::size_t plies = whole_line);

}  // namespace merel
