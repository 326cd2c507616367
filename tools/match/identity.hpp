#pragma once

#include <string>
#include <vector>

#include "tools/match/config.hpp"

namespace merel::match {

// Which engine a name stands for.
struct EngineId {
    std::string build;     // as build_of() gives it; empty in the games of Merel 1.0 and 1.1, and of other runners
    std::string settings;  // a hash of its options, limits and setup; likewise
    std::string id_name;
};

// Two runs with the same identity play the same games under the same conditions. It leaves out the length of the
// match, so that one can be extended, and paths, which differ between machines.
struct Identity {
    std::string match;
    // How the engines are started and spoken to. It stands apart because Merel 1.0 wrote only the above.
    std::string setup;
    std::vector<EngineId> engines;  // one for each player
};

inline constexpr std::string_view setup_advice =
    "args, proto, seedoption, timemargin, initstr, ponder and whitepov must be as they were";

[[nodiscard]] std::string match_id(const Config& config, const Openings& openings);
[[nodiscard]] std::string setup_id(const std::vector<Player>& players);
// Tells one build of a running engine from another: by its `id name`, and the bytes of its programs and scripts.
[[nodiscard]] std::string build_of(const Player& player, const client::Client& engine);
[[nodiscard]] EngineId identify(const Player& player, const client::Client& engine);

}  // namespace merel::match
