#pragma once

#include "tools/cli/console.hpp"
#include "tools/match/settings/config.hpp"

namespace merel::match {

// Writes the openings to config.openings_output. False if there are fewer than were asked for. If it throws, as it
// does on an interruption, an old file stays as it was.
[[nodiscard]] bool write_openings(const Config& config, Console& console, const client::Interruption& interruption);

}  // namespace merel::match
