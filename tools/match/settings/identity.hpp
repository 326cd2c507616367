#pragma once

#include <string>

#include "tools/match/settings/config.hpp"

namespace merel::match {

// The same for two runs exactly when their games of the same number are the same fixture under the same conditions.
// It leaves out the length of the match, so that one can be extended, and paths, which differ between machines.
struct Identity {
    std::string match;
    // How the engines are started and spoken to. It stands apart because Merel 1.0 wrote only the above.
    std::string setup;
};

inline constexpr std::string_view setup_advice =
    "args, proto, seedoption, timemargin, initstr, ponder and whitepov must be as they were";

[[nodiscard]] std::string setup_id(const std::vector<Player>& players);
[[nodiscard]] Identity identify(const Config& config, const Openings& openings);

}  // namespace merel::match
