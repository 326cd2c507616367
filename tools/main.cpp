#include <fmt/format.h>

#include <array>

#include "protocol/session/table_folder.hpp"
#include "protocol/session/version.hpp"
#include "protocol/transport/stdio.hpp"
#include "tools/cli/subcommands.hpp"

namespace merel {
namespace {

struct Subcommand {
    std::string_view name;
    std::string_view summary;
    int (*run)(const Arguments&);
};

constexpr std::array subcommands{
    Subcommand{"play", "a game in the terminal", run_play},
    Subcommand{"analyse", "find the best turn in positions and the mistakes in games", run_analyse},
    Subcommand{"solve", "solve the game, for perfect play", run_solve},
    Subcommand{"verify", "check the solved tables", run_verify},
    Subcommand{"bench", "search fixed positions; print nodes and speed", run_bench},
    Subcommand{"match", "referee games between engines", run_match},
    Subcommand{"accuracy", "count an engine's errors on exact positions", run_accuracy},
    Subcommand{"perft", "count sequences of turns", run_perft},
    Subcommand{"serve", "speak the protocol over TCP", run_serve},
};

std::string program_usage() {
    std::string usage =
        "Usage: merel [options]\n"
        "       merel <subcommand> [arguments]\n"
        "Merel is a Nine Men's Morris engine. With no subcommand it reads UCI-style commands on\n"
        "standard input; type help there for a list.\n\n"
        "Subcommands, each with its own --help:";
    for (const Subcommand& subcommand : subcommands) {
        usage += fmt::format("\n  {:<10}{}", subcommand.name, subcommand.summary);
    }
    return usage;
}

int run_engine(const Arguments& arguments) {
    namespace po = boost::program_options;
    po::options_description options{"Options"};
    auto add = options.add_options();
    add("dialect", po::value<std::string>()->value_name("NAME"),
        "uci, ugi, gbgp or sanmill; by default the front-end's greeting chooses");
    add("option", po::value<std::vector<std::string>>()->value_name("NAME=VALUE"),
        "another default for an option, as in Level=easy; may be repeated");
    add("version", "show the version");
    const auto values = parse_arguments(arguments, program_usage(), options);
    if (!values) return exit_done;
    if (values->count("version") != 0) {
        fmt::print("Merel {}\n", version());
        return exit_done;
    }
    SessionConfig config{.table_path = find_table_folder().string()};
    if (values->count("dialect") != 0) {
        config.dialect = value_or_usage_error(find_dialect((*values)["dialect"].as<std::string>()));
    }
    if (values->count("option") != 0) config.presets = (*values)["option"].as<std::vector<std::string>>();
    for (std::string& preset : config.presets) {
        if (const auto equals = preset.find('='); equals != std::string::npos) preset.replace(equals, 1, " value ");
    }
    try {
        run_stdio_session(config);
    } catch (const std::invalid_argument& error) {
        throw UsageError{std::string{"--option: "} + error.what()};
    }
    return exit_done;
}

int dispatch(const Arguments& arguments) {
    if (arguments.empty() || arguments.front().starts_with('-')) return run_engine(arguments);
    if (arguments.front() == "help") {
        return arguments.size() > 1 && arguments[1] != "help" ? dispatch({arguments[1], "--help"})
                                                              : run_engine({"--help"});
    }
    std::string names;
    for (const Subcommand& subcommand : subcommands) {
        if (arguments.front() == subcommand.name) return subcommand.run({arguments.begin() + 1, arguments.end()});
        names.append(names.empty() ? "" : ", ").append(subcommand.name);
    }
    throw UsageError{fmt::format("there is no subcommand {}; there are {}", quote(arguments.front()), names)};
}

}  // namespace
}  // namespace merel

int main(int argc, char** argv) { return merel::run_program("merel", merel::dispatch, {argv + 1, argv + argc}); }
