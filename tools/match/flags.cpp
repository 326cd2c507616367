#include "tools/match/flags.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/program_options/parsers.hpp>
#include <cctype>
#include <charconv>

#include "protocol/notation/notation.hpp"
#include "tools/cli/command_line.hpp"

namespace merel::match {
namespace {

namespace po = boost::program_options;

// Without this, a misspelt flag would be taken for one more word of the flag before it.
std::string with_two_dashes(const std::string& argument) {
    if (argument == "-h") return "--help";
    if (argument == "-v") return "--version";
    const bool is_flag =
        argument.size() > 1 && argument[0] == '-' && std::isalpha(static_cast<unsigned char>(argument[1])) != 0;
    return is_flag ? "-" + argument : argument;
}

}  // namespace

std::string Setting::label() const { return key.empty() ? "-" + flag : fmt::format("-{} {}", flag, key); }

void Setting::refuse_key(std::string_view known_keys) const {
    throw UsageError{fmt::format("-{} has no setting {}; it has {}", flag, quote(key), known_keys)};
}

void Setting::refuse_value(std::string_view expected) const {
    throw UsageError{fmt::format("{} must be {}, not {}", label(), expected, quote(value))};
}

std::int64_t Setting::integer(std::int64_t min, std::int64_t max) const {
    return value_or_usage_error(parse_integer(value, label(), min, max));
}

std::uint64_t Setting::seed() const {
    std::uint64_t number = 0;
    const char* const last = value.data() + value.size();
    const auto [end, fault] = std::from_chars(value.data() + (value.starts_with('+') ? 1 : 0), last, number);
    if (fault != std::errc{} || end != last) refuse_value("a whole number from 0 to 18446744073709551615");
    return number;
}

double Setting::real(double min, double max) const {
    double number = 0;
    const char* const last = value.data() + value.size();
    const auto [end, fault] = std::from_chars(value.data() + (value.starts_with('+') ? 1 : 0), last, number);
    const bool in_range = number >= min && number <= max;
    if (fault != std::errc{} || end != last || !in_range) refuse_value(fmt::format("a number from {} to {}", min, max));
    return number;
}

bool Setting::is_on() const { return value_or_usage_error(parse_switch(value, label())); }

std::size_t Setting::choice(std::initializer_list<std::string_view> choices) const {
    const auto* const found = std::find(choices.begin(), choices.end(), to_lower(value));
    if (found == choices.end()) refuse_value(fmt::format("{}", fmt::join(choices, " or ")));
    return static_cast<std::size_t>(found - choices.begin());
}

const std::string& Setting::text() const {
    const auto is_control = [](unsigned char byte) { return byte < ' ' || byte == 0x7F; };
    if (value.empty() || std::any_of(value.begin(), value.end(), is_control)) refuse_value("one line of text");
    return value;
}

Setting Flag::phrase() const { return {name, "", fmt::format("{}", fmt::join(words, " "))}; }

std::vector<Setting> Flag::settings(std::initializer_list<std::string_view> switches) const {
    std::vector<Setting> settings;
    for (const std::string& text : words) {
        if (std::find(switches.begin(), switches.end(), text) != switches.end()) {
            settings.push_back({name, text, "true"});
            continue;
        }
        const auto equals = text.find('=');
        if (equals == 0 || equals == std::string::npos) {
            throw UsageError{fmt::format("-{} takes words of the form key=value, not {}", name, quote(text))};
        }
        settings.push_back({name, text.substr(0, equals), text.substr(equals + 1)});
    }
    return settings;
}

std::vector<Flag> read_flags(const std::vector<std::string>& arguments, std::span<const FlagSpec> specs) {
    po::options_description options;
    auto add = options.add_options();
    add("help", "");
    for (const FlagSpec& spec : specs) {
        const std::string name{spec.name};
        if (spec.arity == Arity::none) add(name.c_str(), "");
        if (spec.arity == Arity::one) add(name.c_str(), po::value<std::string>());
        if (spec.arity == Arity::any) add(name.c_str(), po::value<Arguments>()->multitoken()->zero_tokens());
    }
    Arguments words(arguments.size());
    std::transform(arguments.begin(), arguments.end(), words.begin(), with_two_dashes);
    namespace style = po::command_line_style;
    std::vector<Flag> flags;
    try {
        po::command_line_parser parser{words};
        parser.options(options).style(style::allow_long | style::long_allow_adjacent | style::long_allow_next);
        for (const po::option& option : parser.run().options) flags.push_back({option.string_key, option.value});
    } catch (const po::unknown_option& error) {
        throw UsageError{"there is no flag " + quote(error.get_option_name().substr(1))};
    } catch (po::error_with_option_name& error) {
        error.set_prefix(style::allow_long_disguise);
        throw UsageError{error.what()};
    }
    for (const Flag& flag : flags) {
        if (!flag.name.empty() && !flag.words.empty() && flag.words.front().starts_with("--")) {
            throw UsageError{fmt::format("-{} needs a value before the next flag", flag.name)};
        }
    }
    return flags;
}

bool has_flag(const std::vector<Flag>& flags, std::string_view name) {
    return std::any_of(flags.begin(), flags.end(), [&](const Flag& flag) { return flag.name == name; });
}

std::string describe_flags(std::span<const FlagSpec> specs) {
    constexpr std::size_t column = 30;
    std::string text;
    for (const FlagSpec& spec : specs) {
        const std::string call = fmt::format("  -{}{}{}", spec.name, spec.words.empty() ? "" : " ", spec.words);
        text += call.size() < column ? fmt::format("{:<{}}", call, column) : call + "\n" + std::string(column, ' ');
        text.append(spec.help).push_back('\n');
    }
    return text;
}

Rules read_rules(const std::vector<Flag>& flags, Rules rules) {
    for (const Flag& flag : flags) {
        if (flag.name == flying_flag.name) rules.flying = flag.word().is_on();
        if (flag.name == no_mill_limit_flag.name) rules.no_mill_limit = flag.word().count(0, max_clock);
        if (flag.name == count_placements_flag.name) rules.count_placements = flag.word().is_on();
    }
    return rules;
}

}  // namespace merel::match
