#include "protocol/dialects/options.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>
#include <limits>

#include "protocol/notation/notation.hpp"
#include "protocol/notation/rule_table.hpp"
#include "protocol/text/unicode.hpp"

namespace merel {
namespace {

constexpr std::string_view no_folder = "<empty>";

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
        if (option.type) names.append(names.empty() ? "" : ", ").append(option.name);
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

std::string combo_type(std::string_view usual, std::span<const std::string_view> choices) {
    return fmt::format("combo default {} var {}", usual, fmt::join(choices, " var "));
}

Option check_option(std::string_view name, bool Settings::*field) {
    return {name,
            [=](Settings& settings, auto value) { return store_setting(parse_switch(value, name), settings.*field); },
            [=](const Settings& usual) { return fmt::format("check default {}", usual.*field); }};
}

Option level_option(std::string_view name) {
    return {name,
            [=](Settings& settings, auto value) { return store_setting(parse_level(value, name), settings.level); },
            [](const Settings& usual) { return combo_type(to_text(usual.level), level_names); }};
}

Option folder_option(std::string_view name, bool remote) {
    const Error not_remotely{"a client cannot name a path on the server; its operator chooses the tables"};
    if (remote) return {name, [=](Settings&, std::string_view) { return std::optional{not_remotely}; }};
    return {
        name,
        [=](Settings& settings, auto value) { return store_setting(parse_folder(value, name), settings.table_path); },
        [](const Settings& usual) {
            return fmt::format("string default {}", usual.table_path.empty() ? no_folder : usual.table_path);
        }};
}

}  // namespace

std::optional<Error> Settings::check_rules() const {
    if (!refused_rules.empty()) {
        const auto& [name, cause] = *refused_rules.begin();
        return Error{fmt::format("nothing is answered until {} is accepted: {}", name, cause.message)};
    }
    const auto whole = sanmill.apply_to(rules);
    return whole ? std::nullopt : std::optional{whole.error()};
}

std::optional<Error> Option::set(Settings& settings, const Result<std::string_view>& value) const {
    if (auto fault = !value ? value.error() : store ? store(settings, *value) : std::nullopt) {
        if (is_rule()) settings.refused_rules.insert_or_assign(rule, *fault);
        return fault;
    }
    settings.refused_rules.erase(rule);
    settings.chosen.insert(is_rule() ? rule : name);
    // Sanmill's options come one at a time, and need not make a game yet.
    if (const auto whole = settings.sanmill.apply_to(settings.rules)) settings.rules = *whole;
    return std::nullopt;
}

Option spin_option(std::string_view name, std::int64_t Settings::*field, std::int64_t min, std::int64_t max) {
    return {name,
            [=](Settings& settings, auto value) {
                return store_setting(parse_integer(value, name, min, max), settings.*field);
            },
            [=](const Settings& usual) { return spin_type(usual.*field, min, max); }};
}

Option rule_option(std::string_view name, const RuleField& rule) {
    const auto store = [name, &rule](Settings& settings, std::string_view value) {
        auto fault = rule.set(settings.rules, value, name);
        if (!fault && rule == variant_rule) settings.sanmill.choose_game(settings.rules);
        if (!fault && rule == full_board_rule) settings.sanmill.choose_full_board(settings.rules);
        return fault;
    };
    const auto type = [&rule](const Settings& usual) {
        if (rule.kind == RuleField::Kind::number) return spin_type(rule.value.get(usual.rules), rule.least, max_clock);
        const std::string value = rule.text(usual.rules);
        return rule.choices.empty() ? "check default " + value : combo_type(value, rule.choices);
    };
    return {name, store, type, rule.name};
}

std::vector<Option> common_options(std::int64_t hash_limit_mb, std::int64_t thread_limit, bool remote) {
    std::vector<Option> options{
        spin_option("Hash", &Settings::hash_mb, 1, hash_limit_mb),
        {.name = "Clear Hash", .type = [](const Settings&) { return "button"; }},
        spin_option("Threads", &Settings::threads, 1, thread_limit),
        spin_option("MultiPV", &Settings::multi_pv, 1, max_moves),
        check_option("Ponder", &Settings::ponder),
        spin_option("Move Overhead", &Settings::move_overhead_ms, 0, 60'000),
        check_option("UCI_ShowWDL", &Settings::show_wdl),
        level_option("Level"),
        spin_option("Skill Level", &Settings::skill, 0, max_skill),
        spin_option("Seed", &Settings::seed, 0, std::numeric_limits<std::int64_t>::max()),
        folder_option("TablePath", remote),
    };
    for (const RuleField& rule : rule_table) options.push_back(rule_option(rule.name, rule));
    // A front-end that guesses the tag's name must not get answers for another game.
    options.emplace_back(rule_option(variant_rule.tag, variant_rule)).type = nullptr;
    return options;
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

}  // namespace merel
