#pragma once

#include <string>
#include <vector>

#include "protocol/client/client.hpp"
#include "tools/match/time_control.hpp"

namespace merel::match {

// What one -engine flag says.
struct Player {
    std::string name;
    client::EngineSpec engine;
    Pace pace;
    bool restarts = false;    // for every game
    std::string seed_option;  // is given another number for every game
};

inline constexpr FlagSpec engine_flag{
    "engine", Arity::any,
    "[cmd=PROGRAM] [name=NAME] [proto=uci|ugi|gbgp|sanmill] [args=\"A B\"] [arg=A] [dir=DIR] [stderr=FILE]\n"
    "          [option.NAME=VALUE]",
    "an engine; without cmd, this program"};
inline constexpr FlagSpec each_flag{"each", Arity::any, "SETTINGS", "for every engine that does not say otherwise"};

// One for each -engine flag, with -each applied and the names made distinct. Throws UsageError.
[[nodiscard]] std::vector<Player> read_players(const std::vector<Flag>& flags);

// Splits at spaces outside quotes. Nothing else that a shell would act on is special.
[[nodiscard]] std::vector<std::string> split_arguments(const Setting& setting);

}  // namespace merel::match
