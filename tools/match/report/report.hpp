#pragma once

#include "tools/cli/console.hpp"
#include "tools/match/settings/config.hpp"

namespace merel::match {

// Prints the results of all games in config.report_files. False if a file or a game could not be read. Throws
// std::runtime_error if there is nothing to report on, or if one name stands for different engines.
[[nodiscard]] bool report_on_files(const Config& config, Console& console);

}  // namespace merel::match
