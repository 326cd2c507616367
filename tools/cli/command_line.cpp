#include "tools/cli/command_line.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <boost/program_options/positional_options.hpp>
#include <boost/program_options/variables_map.hpp>
#include <cerrno>
#include <cstdio>

#include "engine/platform/file.hpp"
#include "protocol/text/words.hpp"
#include "tools/cli/console.hpp"
#include "tools/cli/manual.hpp"
#include "tools/platform/start.hpp"

namespace merel {
namespace {

namespace po = boost::program_options;
namespace style = po::command_line_style;

po::options_description boost_options(const Subcommand& command) {
    po::options_description options;
    auto add = options.add_options();
    add("help,h", "");
    for (const FlagSpec& spec : command.flags) {
        const std::string names = spec.alias.empty() ? spec.name : spec.name + "," + spec.alias;
        if (spec.words.empty()) {
            add(names.c_str(), "");
        } else if (spec.takes_many) {
            add(names.c_str(), po::value<Arguments>()->multitoken()->zero_tokens());
        } else if (spec.words.ends_with("...")) {
            add(names.c_str(), po::value<Arguments>());
        } else if (spec.words.starts_with('[')) {
            add(names.c_str(), po::value<std::string>()->implicit_value(""));
        } else {
            add(names.c_str(), po::value<std::string>());
        }
    }
    return options;
}

Flags read_gnu_flags(const Arguments& arguments, const Subcommand& command) {
    const po::options_description options = boost_options(command);
    po::positional_options_description positional;
    for (const FlagSpec& spec : command.flags) {
        if (spec.name == command.positional) positional.add(spec.name.c_str(), spec.words.ends_with("...") ? -1 : 1);
    }
    // Abbreviations would break as soon as a new option shared their start.
    po::command_line_parser parser{arguments};
    const auto parsed =
        parser.options(options).positional(positional).style(style::default_style & ~style::allow_guessing).run();
    po::variables_map once_each;
    po::store(parsed, once_each);

    Flags flags;
    for (const po::option& option : parsed.options) {
        Flag& flag = flags.emplace_back(Flag{option.string_key, option.value, "--" + option.string_key});
        // Messages use an older name if that is what was typed.
        const std::string typed = option.original_tokens.empty() ? "" : option.original_tokens.front();
        if (typed.starts_with("--")) flag.spelling = typed.substr(0, typed.find('='));
        if (option.position_key < 0) continue;
        flag.spelling = "the argument";
        if (flag.name == "file") flag.words = platform::files_named_by(flag.words.front());
    }
    return flags;
}

// Without this, a misspelt flag would be taken for one more word of the flag before it.
std::string with_two_dashes(const std::string& argument) {
    if (argument == "-h") return "--help";
    if (argument == "-v") return "--version";
    return argument.size() > 1 && argument[0] == '-' && is_ascii_letter(argument[1]) ? "-" + argument : argument;
}

Flags read_fastchess_flags(Arguments arguments, const Subcommand& command) try {
    const po::options_description options = boost_options(command);
    std::ranges::transform(arguments, arguments.begin(), with_two_dashes);
    po::command_line_parser parser{arguments};
    parser.options(options).style(style::allow_long | style::long_allow_adjacent | style::long_allow_next);
    Flags flags;
    for (const po::option& option : parser.run().options) {
        if (!option.string_key.empty() && !option.value.empty() && option.value.front().starts_with("--")) {
            throw UsageError{fmt::format("-{} needs a value before the next flag", option.string_key)};
        }
        flags.push_back({option.string_key, option.value});
    }
    return flags;
} catch (const po::unknown_option& error) {
    throw UsageError{"there is no flag " + quote(error.get_option_name().substr(1))};
} catch (po::error_with_option_name& error) {
    error.set_prefix(style::allow_long_disguise);
    throw;
}

}  // namespace

Flags read_flags(const Arguments& arguments, const Subcommand& command) try {
    Flags flags = (command.spelling == Spelling::gnu) ? read_gnu_flags(arguments, command)
                                                      : read_fastchess_flags(arguments, command);
    for (const FlagSpec& spec : command.flags) {
        if (spec.fallback.empty() || has_flag(flags, spec.name)) continue;
        flags.push_back({.name = spec.name, .words = {spec.fallback}, .is_default = true});
    }
    return flags;
} catch (const po::error& error) {
    throw UsageError{error.what()};
}

int run_subcommand(const Subcommand& command, const Arguments& arguments) {
    const Flags flags = read_flags(arguments, command);
    if (!has_flag(flags, "help")) return command.run(flags);
    fmt::print("{}", help_text(command));
    return exit_done;
}

int run_program(const std::string& name, const std::function<int()>& body) try {
    const int status = body();
    // Results that never reached their file must not pass for done.
    if ((std::fflush(stdout) != 0 || std::ferror(stdout) != 0) && errno != EPIPE) {
        platform::throw_system_error("cannot write to standard output");
    }
    return status;
} catch (const UsageError& error) {
    Console{}.note(fmt::format("{}: {}\nTry --help.\n", name, error.what()));
    return exit_wrong_call;
} catch (const std::exception& error) {
    if (!platform::has_reader_left()) Console{}.note(fmt::format("{}: {}\n", name, error.what()));
    return exit_failed;
}

}  // namespace merel
