#include "protocol/record/stated_rules.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <locale>
#include <map>
#include <sstream>

#include "protocol/notation/sanmill_rules.hpp"
#include "protocol/record/tags.hpp"
#include "protocol/text/unicode.hpp"

namespace merel {
namespace {

constexpr int sanmill_limit = 100;

// What a name in a record stands for: one of Merel's rules, or an option or a switch of Sanmill's.
struct RuleName {
    const RuleField* rule = nullptr;
    std::string_view sanmill_option;
    const SanmillSwitch* sanmill_switch = nullptr;
};

const RuleName* find_rule_name(std::string_view name) {
    static const auto names = [] {
        std::map<std::string, RuleName> all{
            {"mayfly", {&flying_rule}},
            {"maxstepsledtodraw", {&no_mill_rule}},
            {"twelvemensmorris", {&variant_rule}},
            {"rules", {&variant_rule}},
            {"ruleset", {&variant_rule}},
            {"enablecustodiancapture", {.sanmill_option = "CustodianCaptureEnabled"}},
            {"enableinterventioncapture", {.sanmill_option = "InterventionCaptureEnabled"}},
            {"enableleapcapture", {.sanmill_option = "LeapCaptureEnabled"}},
        };
        for (const char* spelling :
             {"canfly", "allowfly", "allowflying", "flyallowed", "flyingallowed", "enableflying", "flyingenabled"})
            all[spelling] = {&flying_rule};
        for (const RuleField& rule : rule_table) {
            for (const std::string_view spelling : {rule.name, rule.tag, rule.field})
                all[squeezed_name(spelling)] = {&rule};
        }
        for (const auto& option : SanmillRules::known)
            all[squeezed_name(option.name)] = {.sanmill_option = option.name};
        for (const SanmillSwitch& alias : sanmill_switches) all[squeezed_name(alias.name)] = {.sanmill_switch = &alias};
        return all;
    }();
    const auto found = names.find(squeezed_name(name));
    return found == names.end() ? nullptr : &found->second;
}

}  // namespace

bool is_missing_value(std::string_view text) {
    constexpr std::array<std::string_view, 7> spellings{"", "nan", "na", "n/a", "#n/a", "<na>", "null"};
    return text == "None" || std::ranges::any_of(spellings, [&](std::string_view spelling) {
               return equals_ignoring_case(text, spelling);
           });
}

std::string plain_number(std::string_view text) {
    std::string written{text};
    // 1.000 and 1,000 may be a thousand.
    if (text.find_first_of(".,eE") == text.npos || !is_ascii_digit(text[text.starts_with('-') ? 1 : 0]) ||
        text.find_first_of(".,") + 4 == text.size()) {
        return written;
    }
    std::ranges::replace(written, ',', '.');
    std::istringstream input{written};
    input.imbue(std::locale::classic());
    double number = 0;
    const bool is_number = input >> number && input.eof() && std::abs(number) <= max_clock;
    return is_number && number == static_cast<int>(number) ? std::to_string(static_cast<int>(number))
                                                           : std::string{text};
}

bool StatedRules::is_rule(std::string_view name) { return find_rule_name(name) != nullptr; }

bool StatedRules::names_game(std::string_view name, std::string_view value) {
    constexpr std::array<std::string_view, 6> names{"game", "gametype", "gamename", "gamemode", "type", "mode"};
    // A number there is more likely the game's own.
    return std::ranges::count(names, squeezed_name(name)) > 0 && std::ranges::any_of(value, is_ascii_letter) &&
           parse_variant(value, "");
}

void StatedRules::refuse(std::size_t line, std::string message) {
    if (!fault_) fault_ = {line, std::move(message)};
}

bool StatedRules::state(std::string_view name, std::string_view written, std::size_t line) {
    const RuleName* const known = find_rule_name(names_game(name, written) ? variant_rule.tag : name);
    if (known == nullptr) return false;
    std::string value = plain_number(trimmed(plain_punctuation(written)));
    if (is_missing_value(value) || value == "?") return true;
    if (equals_ignoring_case(value, "yes")) value = "true";
    if (equals_ignoring_case(value, "no")) value = "false";
    if (known->rule != nullptr) {
        set(*known->rule, name, value, line);
    } else if (!known->sanmill_option.empty()) {
        if (sanmill_options_.empty()) sanmill_line_ = line;
        sanmill_options_[known->sanmill_option] = value;
        if (known->sanmill_option == SanmillRules::known[0].name) chosen_.insert(variant_rule);
        from_sanmill_ = true;
    } else {
        const auto meant = known->sanmill_switch->rule_value(value, printable(name));
        meant ? set(*known->sanmill_switch->rule, name, *meant, line) : refuse(line, meant.error().message);
        from_sanmill_ = true;
    }
    return true;
}

void StatedRules::set(const RuleField& rule, std::string_view name, std::string_view value, std::size_t line) {
    stated_.insert(rule);
    has_full_board_tag_ |= name == full_board_rule.tag;
    if (rule == variant_rule) {
        const std::string game = squeezed_name(value);
        if (game == "custom") custom_line_ = line;
        if (game == "custom" || game == "fromposition" || value == "-") return;
        variant_name_ = value;
        // GBGP's TwelveMensMorris is a switch.
        const auto is_twelve = squeezed_name(name) == "twelvemensmorris" ? parse_switch(value, "") : Error{};
        if (is_twelve)
            value = to_text(!*is_twelve                   ? Variant::nine
                            : bars_return(rules_.variant) ? rules_.variant
                                                          : Variant::twelve);
    }
    chosen_.insert(rule);
    const auto fault = rule.set(rules_, value, printable(name));
    if (!fault) return;
    const std::string other_game = "the game is of the variant " + quote(value) +
                                   "; Merel plays Nine Men's Morris, Lasker Morris, Twelve Men's Morris and Morabaraba";
    refuse(line, rule == variant_rule ? other_game : fault->message);
}

void StatedRules::settle() {
    if (sanmill_options_.empty()) return;
    // What the record leaves out is as in the user's game, unless its stones already make another.
    const auto stones = sanmill_options_.find(SanmillRules::known[0].name);
    const bool fits = stones == sanmill_options_.end() || stones->second == std::to_string(stones_of(rules_.variant));
    SanmillRules sanmill{fits ? rules() : Rules{.full_board_draws = rules_.full_board_draws}};
    for (const auto& [name, value] : std::exchange(sanmill_options_, {})) sanmill.set(name, value);
    const Result<Rules> game = sanmill.apply_to(rules());
    if (!game) return refuse(sanmill_line_, game.error().message);
    rules_.variant = game->variant;
    rules_.full_board_draws = game->full_board_draws;
}

Rules StatedRules::rules() const {
    Rules rules = rules_;
    const auto imply = [&](const RuleField& rule, auto& field, auto value) {
        if (!chosen_.contains(rule)) field = value;
    };
    if (from_sanmill_) {
        imply(no_mill_rule, rules.no_mill_limit, sanmill_limit);
        imply(placements_rule, rules.count_placements, false);
    }
    // Merel states all the common rules, and of the house rules those that are unusual.
    if (std::ranges::all_of(common_rules, [&](const RuleField& rule) { return stated_.contains(rule); })) {
        for (const RuleField& rule : house_rules) {
            if (!stated_.contains(rule)) rule.value.put(rules, rule.value.get({}));
        }
    }
    return rules;
}

bool StatedRules::may_ignore_bans() const {
    return is_from_merel() && has_full_board_tag_ &&
           std::ranges::none_of(house_rules, [&](const RuleField& rule) { return stated_.contains(rule); });
}

std::optional<Notice> StatedRules::fault() const {
    // Merel 1.0 and 1.1 kept that name in what they had read as Nine Men's Morris, beside their own rules.
    if (fault_ || custom_line_ == 0 || is_from_merel() || chosen_.contains(variant_rule)) return fault_;
    return Notice{custom_line_,
                  "the variant Custom could be any game; say which with --variant nine, lasker, twelve or morabaraba, "
                  "or in the Variant tag"};
}

}  // namespace merel
