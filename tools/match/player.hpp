#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "protocol/client/client.hpp"
#include "tools/cli/command_line.hpp"
#include "tools/cli/console.hpp"
#include "tools/match/time_control.hpp"

namespace merel::match {

// What one -engine flag says.
struct Player {
    std::string name;
    client::EngineSpec engine;
    TurnLimits limits;
    bool restarts = false;    // for every game
    std::string seed_option;  // is given another number for every game
    std::string build;        // the user's own name for it; empty to tell it by the engine's files
};

inline const FlagSpec engine_flag{
    .name = "engine",
    .words =
        "[cmd=PROGRAM] [name=NAME] [proto=uci|ugi|gbgp|sanmill] [args=\"A B\"] [arg=A] [dir=DIR] [stderr=FILE] "
        "[option.NAME=VALUE]",
    .help = "an engine; without cmd, this program",
    .takes_many = true};
inline const FlagSpec each_flag{
    .name = "each", .words = "SETTINGS", .help = "for every engine that does not say otherwise", .takes_many = true};

// One for each -engine flag, with -each applied and the names made distinct. Throws UsageError.
[[nodiscard]] std::vector<Player> read_players(const Flags& flags);

// Splits at spaces outside quotes. Nothing else that a shell would act on is special.
[[nodiscard]] std::vector<std::string> split_arguments(const Setting& setting);

// `-each option.Flying=false` can only mean a game without flying. So this adds, where the flags are silent, the rules
// that all players' options agree on.
[[nodiscard]] Flags with_agreed_rules(Flags flags, const std::vector<Player>& players);

// What the user is told when a player's engine has started, or has not.
void warn_of_start(const Player& player, const Rules& rules, const client::Client& engine, Console& console);
[[nodiscard]] std::runtime_error start_failure(const Player& player, const client::Fault& fault);

struct NamedOutput {
    std::string flag;
    std::string file;  // empty for none
};

// Throws UsageError if an output, or an engine's stderr= file, is an input, an engine's program or another output.
// Engines may share a stderr= file.
void check_files(const std::vector<NamedOutput>& outputs, std::vector<std::filesystem::path> inputs,
                 const std::vector<Player>& players);

}  // namespace merel::match
