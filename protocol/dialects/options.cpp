#include "protocol/dialects/options.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <limits>

#include "protocol/notation/notation.hpp"
#include "protocol/notation/rule_table.hpp"
#include "protocol/text/unicode.hpp"

namespace merel {
namespace {

constexpr std::string_view no_folder = "<empty>";

constexpr std::array common_option_table{
    Option{"Hash", Option::Spin{&Settings::hash_mb, 1, max_hash_mb}},
    Option{"Clear Hash", Option::ClearHash{}},
    Option{"Threads", Option::Spin{&Settings::threads, 1, max_threads}},
    Option{"MultiPV", Option::Spin{&Settings::multi_pv, 1, max_moves}},
    Option{"Ponder", Option::Check{&Settings::ponder}},
    Option{"Move Overhead", Option::Spin{&Settings::move_overhead_ms, 0, 60'000}},
    Option{"UCI_ShowWDL", Option::Check{&Settings::show_wdl}},
    Option{"Level", Option::LevelChoice{}},
    Option{"Skill Level", Option::Spin{&Settings::skill, 0, max_skill}},
    Option{"Seed", Option::Spin{&Settings::seed, 0, std::numeric_limits<std::int64_t>::max()}},
    Option{"TablePath", Option::Folder{}},
};

// How many of the leading words spell `name`; 0 if they do not. A name of two words may be written as one.
std::size_t words_of_name(Words words, std::string_view name) {
    std::string wanted = to_lower(name);
    if (words.size() >= 2 && to_lower(join_words(words.first(2))) == wanted) return 2;
    std::erase(wanted, ' ');
    return to_lower(words.front()) == wanted ? 1 : 0;
}

Error unknown_option(Words words, std::span<const Option> options) {
    const auto name_end =
        std::find_if(words.begin() + 1, words.end(), [](std::string_view word) { return to_lower(word) == "value"; });
    std::string names;
    for (const Option& option : options) {
        if (option.is_listed()) names.append(names.empty() ? "" : ", ").append(option.name);
    }
    return {fmt::format("there is no option {}; the options are {}", quote(text_of({words.begin(), name_end})), names)};
}

Result<std::string> parse_folder(std::string_view text, std::string_view what) {
    if (std::any_of(text.begin(), text.end(), [](unsigned char byte) { return byte < ' '; })) {
        return Error{fmt::format("{} must be a folder's name, not {}", what, quote(text))};
    }
    // File managers copy paths with quotes around them.
    if (text.size() >= 2 && text.front() == '"' && text.back() == '"') text = text.substr(1, text.size() - 2);
    if (to_lower(text) == no_folder) return std::string{};
    // Windows's names are characters and not bytes, and its older front-ends do not write UTF-8.
    return std::is_same_v<std::filesystem::path::value_type, char> ? std::string{text} : to_utf8(std::string{text});
}

template <typename T>
std::optional<Error> store_setting(const Result<T>& value, T& field) {
    if (!value) return value.error();
    field = *value;
    return std::nullopt;
}

std::string spin_type(std::int64_t usual, std::int64_t min, std::int64_t max) {
    // Front-ends read the bounds into 32 bits.
    return fmt::format("spin default {} min {} max {}", usual, min,
                       std::min<std::int64_t>(max, std::numeric_limits<std::int32_t>::max()));
}

std::string check_type(bool usual) { return fmt::format("check default {}", usual); }

std::string combo_type(std::string_view usual, std::span<const std::string_view> choices) {
    return fmt::format("combo default {} var {}", usual, fmt::join(choices, " var "));
}

std::string type_of(const Option& option, const Settings& defaults, const Rules& rules) {
    if (const auto* spin = std::get_if<Option::Spin>(&option.kind)) {
        return spin_type(defaults.*spin->field, spin->min, spin->max);
    }
    if (const auto* check = std::get_if<Option::Check>(&option.kind)) return check_type(defaults.*check->field);
    if (const auto* rule = std::get_if<Option::Rule>(&option.kind)) {
        const RuleField& field = *rule->field;
        if (!field.choices.empty()) return combo_type(field.text(rules), field.choices);
        return field.number != nullptr ? spin_type(rules.*field.number, 0, max_clock) : check_type(rules.*field.on);
    }
    if (option.is<Option::TwelveMen>()) return check_type(rules.variant == Variant::twelve);
    if (option.is<Option::LevelChoice>()) return combo_type(to_text(defaults.level), level_names);
    if (option.is<Option::Folder>()) {
        return fmt::format("string default {}", defaults.table_path.empty() ? no_folder : defaults.table_path);
    }
    return "button";
}

}  // namespace

std::vector<Option> common_options() {
    std::vector<Option> options{common_option_table.begin(), common_option_table.end()};
    for (const RuleField& rule : rule_table) options.push_back({rule.name, Option::Rule{&rule}});
    return options;
}

std::string describe(const Option& option, const Settings& defaults, const Rules& default_rules) {
    return fmt::format("option name {} type {}", option.name, type_of(option, defaults, default_rules));
}

Result<Assignment> find_assignment(Words words, std::span<const Option> options) {
    take_word(words, "name");
    if (words.empty()) return Error{"setoption needs an option, as in: setoption name Hash value 64"};
    // The very name comes first: Sanmill's SkillLevel is not Skill Level.
    auto option =
        std::ranges::find(options, to_lower(words.front()), [](const Option& one) { return to_lower(one.name); });
    if (option == options.end()) {
        option = std::ranges::find_if(options, [&](const Option& one) { return words_of_name(words, one.name) > 0; });
    }
    if (option == options.end()) return unknown_option(words, options);
    words = words.subspan(words_of_name(words, option->name));
    take_word(words, "value");
    return Assignment{&*option, text_of(words)};
}

std::optional<Error> assign(const Assignment& assignment, Settings& settings) {
    const auto& [option, value] = assignment;
    if (const auto* spin = std::get_if<Option::Spin>(&option->kind)) {
        return store_setting(parse_integer(value, option->name, spin->min, spin->max), settings.*spin->field);
    }
    if (const auto* check = std::get_if<Option::Check>(&option->kind)) {
        return store_setting(parse_switch(value, option->name), settings.*check->field);
    }
    if (option->is<Option::LevelChoice>()) return store_setting(parse_level(value, option->name), settings.level);
    if (option->is<Option::Folder>()) return store_setting(parse_folder(value, option->name), settings.table_path);
    return std::nullopt;
}

}  // namespace merel
