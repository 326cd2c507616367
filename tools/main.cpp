#include <fmt/format.h>

#include "protocol/session/version.hpp"
#include "protocol/transport/stdio.hpp"
#include "tools/cli/common_flags.hpp"
#include "tools/cli/manual.hpp"
#include "tools/cli/subcommands.hpp"
#include "tools/platform/start.hpp"

namespace merel {
namespace {

std::vector<Subcommand> all_commands();

int run_engine(const Flags& flags) {
    if (const auto kind = find_value(flags, "describe")) {
        fmt::print("{}", describe_program(*kind, all_commands()));
        return exit_done;
    }
    if (has_flag(flags, "version")) {
        fmt::print("Merel {}\n", version());
        return exit_done;
    }
    SessionConfig config{.presets = words_of(flags, "option")};
    for (std::string& preset : config.presets) {
        if (const auto equals = preset.find('='); equals != std::string::npos) preset.replace(equals, 1, " value ");
    }
    read_session_flags(flags, config);
    try {
        run_stdio_session(config);
    } catch (const std::invalid_argument& error) {
        throw UsageError{std::string{"--option: "} + error.what()};
    }
    return exit_done;
}

// The engine itself comes first.
std::vector<Subcommand> all_commands() {
    std::vector commands{play_command(),  analyse_command(),  puzzles_command(), probe_command(),
                         solve_command(), verify_command(),   tables_command(),  bench_command(),
                         match_command(), accuracy_command(), perft_command(),   serve_command()};
    Subcommand engine{
        .usage = "merel [options]\nmerel <subcommand> [arguments]",
        .about =
            "Merel is an engine for Nine Men's Morris, Lasker Morris, Twelve Men's Morris and Morabaraba.\n"
            "With no subcommand it reads UCI-style commands on standard input; type help there for a list.\n\n"
            "Subcommands, each with its own --help:",
        .flags = with_rule_flags(
            {{"dialect", "uci|ugi|gbgp|sanmill", "by default the front-end's greeting chooses"},
             {"option", "NAME=VALUE...", "another default for an option, as in Level=easy; may be repeated"},
             tables_flag(),
             {"version", "", "show the version"},
             {"describe", "man|bash|zsh|fish"}}),  // for the installer
        .run = run_engine};
    for (const Subcommand& command : commands)
        engine.about += fmt::format("\n  {:<10}{}", command.name, command.summary);
    commands.insert(commands.begin(), std::move(engine));
    return commands;
}

int dispatch(const Arguments& arguments) {
    const std::vector<Subcommand> commands = all_commands();
    if (arguments.empty() || arguments.front().starts_with('-')) return run_subcommand(commands.front(), arguments);
    if (arguments.front() == "help") {
        return arguments.size() > 1 && arguments[1] != "help" ? dispatch({arguments[1], "--help"})
                                                              : dispatch({"--help"});
    }
    std::string names;
    for (const Subcommand& command : std::span{commands}.subspan(1)) {
        if (arguments.front() == command.name) return run_subcommand(command, {arguments.begin() + 1, arguments.end()});
        names.append(names.empty() ? "" : ", ").append(command.name);
    }
    throw UsageError{fmt::format("there is no subcommand {}; there are {}", quote(arguments.front()), names)};
}

}  // namespace
}  // namespace merel

int main(int argc, char** argv) {
    return merel::run_program("merel", [&] { return merel::dispatch(merel::platform::start_program(argc, argv)); });
}
