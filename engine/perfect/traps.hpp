#pragma once

#include <span>
#include <vector>

#include "engine/search/job.hpp"
#include "engine/tables/resolver.hpp"

namespace merel {

struct Trap {
    double chance = 0;  // roughly, that the opponent soon goes wrong; negative if the turn ends the game
    Move reply;         // the likeliest that holds the draw, if known
};

// Weighs drawing turns at the root, one Trap for each. The opponent is pictured as a shallow search that picks among
// the replies it likes; the tables say which of those lose. The work is bounded, and the same on any machine.
[[nodiscard]] std::vector<Trap> weigh_traps(Job& job, tables::Resolver& resolver, std::span<const Move> turns);

}  // namespace merel
