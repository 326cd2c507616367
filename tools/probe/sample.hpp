#pragma once

#include <cstdint>
#include <functional>

#include "engine/rules/game.hpp"
#include "tools/cli/flags.hpp"

namespace merel::probe {

// Draws positions, with replacement, from the tables that --from names, or else from all that can be probed. Every
// arrangement of the stones is equally likely. Throws if there is no table, or if one that is named cannot be probed.
void draw_sample(const Flags& flags, std::int64_t size, const std::function<void(Game)>& on_position);

}  // namespace merel::probe
