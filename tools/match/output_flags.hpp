#pragma once

#include "tools/match/config.hpp"

namespace merel::match {

// Reads a flag that says what is printed or written, and where. False for any other. Throws UsageError.
bool read_output_flag(Config& config, const Flag& flag);

}  // namespace merel::match
