#pragma once

#include "tools/match/config.hpp"

namespace merel::match {

// How often a -repeat flag has each opening played.
[[nodiscard]] int repeats_of(const Flag& flag);

// Decides what depends on several flags, and refuses those that do not go together. Throws UsageError.
void settle_config(Config& config, const std::vector<Flag>& flags);

}  // namespace merel::match
