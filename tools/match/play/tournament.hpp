#pragma once

#include <functional>

#include "protocol/client/platform/interruption.hpp"
#include "tools/cli/console.hpp"
#include "tools/match/settings/config.hpp"

namespace merel::match {

// Plays the match, or its shard, and prints the results. False if `interruption` ended it early; the match may
// request that itself. `on_start` is called, with the MatchId of the games, when the engines and files have proved
// usable. Throws std::runtime_error if they have not, or if a game cannot be saved.
[[nodiscard]] bool play_tournament(const Config& config, Console& console, const client::Interruption& interruption,
                                   const std::function<void(const std::string& run)>& on_start = {});

}  // namespace merel::match
