#include <fmt/format.h>

#include <cstdio>

#include "protocol/notation/foreign_position.hpp"
#include "protocol/session/perft.hpp"
#include "tools/cli/subcommands.hpp"

namespace merel {

int run_perft(const Arguments& arguments) {
    namespace po = boost::program_options;
    po::options_description options{"Options"};
    auto add = options.add_options();
    add("depth", po::value<std::string>()->value_name("N")->required(), "turns in each sequence");
    add("position", po::value<std::string>()->value_name("TEXT"), "count from here, not from the start");
    add_rule_options(options);
    const auto values = parse_arguments(arguments,
                                        "Usage: merel perft N [options]\n"
                                        "Counts the sequences of N turns, by their first turn. Draws are ignored.",
                                        options, po::positional_options_description{}.add("depth", 1));
    if (!values) return exit_done;

    const auto depth =
        value_or_usage_error(parse_integer((*values)["depth"].as<std::string>(), "the depth", 0, max_perft_depth));
    const Rules rules = read_rule_options(*values);
    Setup setup;
    if (values->count("position") != 0)
        setup = value_or_usage_error(parse_any_position((*values)["position"].as<std::string>()));

    const std::atomic<bool> never{false};
    write_perft(setup.position, rules, static_cast<int>(depth), never, [](const std::string& line) {
        fmt::print("{}", line);
        std::fflush(stdout);
    });
    return exit_done;
}

}  // namespace merel
