#pragma once

#include "tools/match/config.hpp"
#include "tools/match/console.hpp"

namespace merel::match {

// Prints the results of all games in config.report_files. False if a file or a game could not be read.
[[nodiscard]] bool report_on_files(const Config& config, Console& console);

}  // namespace merel::match
