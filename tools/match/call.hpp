#pragma once

#include <string>
#include <vector>

#include "tools/match/config.hpp"
#include "tools/match/console.hpp"

namespace merel::match {

// A command line together with the saved one that its -config names.
struct Call {
    std::vector<Flag> flags;  // those of a loaded command first, so that new ones override them
    Config config;
    std::string save_as;  // empty for the default
};

// Throws UsageError, also if a file that it writes is one that it needs, and std::runtime_error for a bad -config file.
[[nodiscard]] Call read_call(const std::vector<Flag>& given);

// Returns how to resume the match. `run` is the MatchId of its games.
std::string save_call(const Call& call, const std::string& run, Console& console);

}  // namespace merel::match
