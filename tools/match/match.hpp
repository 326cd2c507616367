#pragma once

#include "tools/match/config.hpp"

// The jobs of `merel match`. They throw std::runtime_error if they cannot go on, and client::Interrupted.
namespace merel::match {

// Plays the match, or its shard, and prints the results. False if `interruption` ended it once it had begun; the match
// may request that itself.
[[nodiscard]] bool play_tournament(const Config& config, Console& console, const client::Interruption& interruption);

// Prints the results of all games in config.report_files. False if a file or a game could not be read.
[[nodiscard]] bool report_on_files(const Config& config, Console& console);

// One of those, or the writing of openings, as the config says.
[[nodiscard]] bool run_job(const Config& config, Console& console, const client::Interruption& interruption);

}  // namespace merel::match
