#include "tools/cli/flags.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <sstream>

#include "protocol/text/words.hpp"

namespace merel {
namespace {

bool read_whole_text(const std::string& text, std::uint64_t& number) {
    const char* const last = text.data() + text.size();
    const auto [end, fault] = std::from_chars(text.data() + (text.starts_with('+') ? 1 : 0), last, number);
    return fault == std::errc{} && end == last;
}

// Before macOS 26 there is no from_chars for these.
bool read_whole_text(const std::string& text, double& number) {
    std::istringstream stream{text};
    return stream >> std::noskipws >> number && stream.eof();
}

void read_key(const Setting& setting, const std::vector<KeyReader>& keys) {
    std::string known;
    for (const auto& [key, read] : keys) {
        const bool is_family = key.ends_with(".NAME") && setting.key.starts_with(key.substr(0, key.find('.') + 1));
        if (key == setting.key || is_family) return read(setting);
        known.append(known.empty() ? "" : key == keys.back().key ? " and " : ", ").append(key);
    }
    throw UsageError{fmt::format("{} has no setting {}; it has {}", setting.flag, quote(setting.key), known)};
}

}  // namespace

void Setting::refuse_value(std::string_view expected) const {
    throw UsageError{fmt::format("{} must be {}, not {}", label(), expected, quote(value))};
}

std::int64_t Setting::integer(std::int64_t min, std::int64_t max) const {
    return value_or_usage_error(parse_integer(value, label(), min, max));
}

std::uint64_t Setting::seed() const {
    std::uint64_t number = 0;
    if (!read_whole_text(value, number)) refuse_value("a whole number from 0 to 18446744073709551615");
    return number;
}

double Setting::real(double min, double max) const {
    double number = 0;
    const bool fits = read_whole_text(value, number) && number >= min && number <= max;
    if (!fits) refuse_value(fmt::format("a number from {} to {}", min, max));
    return number;
}

bool Setting::is_on() const { return value_or_usage_error(parse_switch(value, label())); }

std::size_t Setting::choice(std::span<const std::string_view> choices) const {
    const auto found = std::ranges::find(choices, to_lower(value));
    if (found == choices.end()) refuse_value(fmt::format("{}", fmt::join(choices.begin(), choices.end(), " or ")));
    return static_cast<std::size_t>(found - choices.begin());
}

const std::string& Setting::text() const {
    const auto is_control = [](unsigned char byte) { return byte < ' ' || byte == 0x7F; };
    if (value.empty() || std::ranges::any_of(value, is_control)) refuse_value("one line of text");
    return value;
}

KeyReader::KeyReader(std::string_view name, std::string& text)
    : KeyReader(name, [&text](const Setting& setting) { text = setting.text(); }) {}
KeyReader::KeyReader(std::string_view name, bool& on)
    : KeyReader(name, [&on](const Setting& setting) { on = setting.is_on(); }) {}
KeyReader::KeyReader(std::string_view name, int& count)
    : KeyReader(name, [&count](const Setting& setting) { count = setting.count(0); }) {}

Setting Flag::value() const { return {spelling, "", fmt::format("{}", fmt::join(words, " "))}; }

std::vector<Setting> Flag::items() const {
    std::vector<Setting> list;
    for (const std::string& word : words) {
        for (std::size_t start = 0; start <= word.size(); start += list.back().value.size() + 1) {
            list.push_back({spelling, "", word.substr(start, word.find(',', start) - start)});
        }
    }
    return list;
}

void Flag::read_keys(const std::vector<KeyReader>& keys, std::initializer_list<std::string_view> switches) const {
    for (std::string word : words) {
        if (std::ranges::find(switches, word) != switches.end()) word += "=true";
        const auto equals = word.find('=');
        if (equals == 0 || equals == std::string::npos) {
            throw UsageError{fmt::format("{} takes words of the form key=value, not {}", spelling, quote(word))};
        }
        read_key({spelling, word.substr(0, equals), word.substr(equals + 1)}, keys);
    }
}

bool has_flag(const Flags& flags, std::string_view name) {
    return std::ranges::any_of(flags, [&](const Flag& flag) { return flag.name == name && !flag.is_default; });
}

std::optional<Setting> find_value(const Flags& flags, std::string_view name) {
    const auto last = std::find_if(flags.rbegin(), flags.rend(), [&](const Flag& flag) { return flag.name == name; });
    return last == flags.rend() ? std::nullopt : std::optional{last->value()};
}

Setting value_of(const Flags& flags, std::string_view name) {
    if (const auto setting = find_value(flags, name)) return *setting;
    throw UsageError{fmt::format("the option '--{}' is required but missing", name)};
}

std::optional<std::int64_t> find_integer(const Flags& flags, std::string_view name, std::int64_t min,
                                         std::int64_t max) {
    const auto setting = find_value(flags, name);
    return setting ? std::optional{setting->integer(min, max)} : std::nullopt;
}

std::vector<std::string> words_of(const Flags& flags, std::string_view name) {
    std::vector<std::string> words;
    for (const Flag& flag : flags) {
        if (flag.name == name) words.insert(words.end(), flag.words.begin(), flag.words.end());
    }
    return words;
}

void refuse_together(const Flags& flags, std::string_view one, std::string_view another) {
    if (!has_flag(flags, one) || !has_flag(flags, another)) return;
    throw UsageError{fmt::format("give --{} or --{}, not both", one, another)};
}

}  // namespace merel
