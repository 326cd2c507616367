#include "tools/cli/command_line.hpp"

#include <boost/program_options/parsers.hpp>
#include <cerrno>
#include <cstdio>
#include <iostream>
#include <system_error>

#include "protocol/notation/notation.hpp"
#include "tools/cli/printable.hpp"

namespace merel {

namespace po = boost::program_options;

namespace {

// Results that never reached their file must not pass for done.
void flush_results() {
    if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return;
    if (errno != EPIPE) throw std::system_error{errno, std::generic_category(), "cannot write to standard output"};
}

}  // namespace

int run_program(const char* name, int (*run)(const Arguments&), const Arguments& arguments) {
    try {
        const int status = run(arguments);
        flush_results();
        return status;
    } catch (const UsageError& error) {
        std::fprintf(stderr, "%s: %s\nTry --help.\n", name, printable_lines(error.what()).c_str());
        return exit_wrong_call;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s: %s\n", name, printable_lines(error.what()).c_str());
        return exit_failed;
    }
}

std::optional<po::variables_map> parse_arguments(const Arguments& arguments, std::string_view usage,
                                                 po::options_description options,
                                                 const po::positional_options_description& positional) {
    options.add_options()("help,h", "show this help");
    // Abbreviations would break as soon as a new option shared their start.
    const int style = po::command_line_style::default_style & ~po::command_line_style::allow_guessing;
    po::variables_map values;
    try {
        po::store(po::command_line_parser(arguments).options(options).positional(positional).style(style).run(),
                  values);
        if (values.count("help") != 0) {
            std::cout << usage << "\n\n" << options;
            return std::nullopt;
        }
        po::notify(values);
    } catch (const po::error& error) {
        throw UsageError{error.what()};
    }
    return values;
}

void add_rule_options(po::options_description& options) {
    const auto text = [](const char* name, const std::string& fallback) {
        return po::value<std::string>()->value_name(name)->default_value(fallback);
    };
    auto add = options.add_options();
    add("flying", text("on|off", "on"), "whether three stones may fly");
    add("no-mill-limit", text("N", std::to_string(Rules{}.no_mill_limit)),
        "plies without a mill that draw; 0 for never");
    add("count-placements", text("on|off", "on"), "whether placements count toward that limit");
}

Rules read_rule_options(const po::variables_map& values) {
    const auto text = [&](const char* name) { return values[name].as<std::string>(); };
    return {
        .flying = value_or_usage_error(parse_switch(text("flying"), "--flying")),
        .no_mill_limit = static_cast<int>(
            value_or_usage_error(parse_integer(text("no-mill-limit"), "--no-mill-limit", 0, max_clock))),
        .count_placements = value_or_usage_error(parse_switch(text("count-placements"), "--count-placements")),
    };
}

}  // namespace merel
