#include "protocol/record/stated_rules.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <locale>
#include <map>
#include <sstream>

#include "protocol/notation/sanmill_rules.hpp"
#include "protocol/record/tags.hpp"
#include "protocol/text/unicode.hpp"

namespace merel {
namespace {

constexpr int sanmill_limit = 100;
constexpr int morabaraba_endgame_limit = 10;

// What a name in a record stands for: one of Merel's rules, one of Sanmill's options, or a house rule.
struct RuleName {
    const RuleField* rule = nullptr;
    std::string_view sanmill_option;
    std::string_view usual;  // of a house rule: the one value that Merel plays
};

const RuleName* find_rule_name(std::string_view name) {
    static const auto names = [] {
        std::map<std::string, RuleName> all{
            {"mayfly", {&flying_rule}},
            {"maxstepsledtodraw", {&no_mill_rule}},
            {"twelvemensmorris", {&variant_rule}},
            {"rules", {&variant_rule}},
            {"ruleset", {&variant_rule}},
            {"endgamelimit", {.sanmill_option = "EndgameNMoveRule"}},
            {"enablecustodiancapture", {.sanmill_option = "CustodianCaptureEnabled"}},
            {"enableinterventioncapture", {.sanmill_option = "InterventionCaptureEnabled"}},
            {"enableleapcapture", {.sanmill_option = "LeapCaptureEnabled"}},
            {"doublemill", {.usual = "one"}},
            {"takefrommills", {.usual = "last"}},
            {"repetitions", {.usual = "3"}},
            {"maxplies", {.usual = "0"}},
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
    if (text.find_first_of(".,eE") == text.npos || !is_ascii_digit(text[0]) ||
        text.find_first_of(".,") + 4 == text.size()) {
        return written;
    }
    std::ranges::replace(written, ',', '.');
    std::istringstream input{written};
    input.imbue(std::locale::classic());
    double number = 0;
    const bool is_number = input >> number && input.eof() && number <= max_clock;
    return is_number && number == static_cast<int>(number) ? std::to_string(static_cast<int>(number))
                                                           : std::string{text};
}

bool StatedRules::is_rule(std::string_view name) { return find_rule_name(name) != nullptr; }

bool StatedRules::names_game(std::string_view name, std::string_view value) {
    constexpr std::array<std::string_view, 6> names{"game", "gametype", "gamename", "gamemode", "type", "mode"};
    // A number there is more likely the game's own.
    return std::ranges::count(names, squeezed_name(name)) > 0 && std::ranges::any_of(value, is_ascii_letter) &&
           (parse_variant(value, "") || is_morabaraba(value));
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
    } else if (!equals_ignoring_case(value, known->usual)) {
        refuse(line, fmt::format("Merel plays only games in which {} is {}, not {}", printable(name), known->usual,
                                 quote(value)));
    }
    return true;
}

void StatedRules::set(const RuleField& rule, std::string_view name, std::string_view value, std::size_t line) {
    from_merel_ = from_merel_ || rule.name == placements_rule.name;
    if (rule.variant != nullptr) {
        const std::string game = squeezed_name(value);
        if (game == "custom") custom_line_ = line;
        if (game == "custom" || game == "fromposition" || value == "-") return;
        variant_name_ = is_morabaraba(value) ? "Morabaraba" : value;
        // GBGP's TwelveMensMorris is a switch.
        const auto is_twelve = squeezed_name(name) == "twelvemensmorris" ? parse_switch(value, "") : Error{};
        if (is_twelve || is_morabaraba(value))
            value = to_text(!is_twelve || *is_twelve ? Variant::twelve : Variant::nine);
    }
    chosen_.insert(rule);
    const auto fault = rule.set(rules_, value, printable(name));
    if (!fault) return;
    const std::string other_game = "the game is of the variant " + quote(value) +
                                   "; Merel plays Nine Men's Morris, Lasker Morris and Twelve Men's Morris";
    refuse(line, rule.variant != nullptr ? other_game : fault->message);
}

void StatedRules::settle() {
    if (sanmill_options_.empty()) return;
    SanmillRules sanmill{rules()};
    for (const auto& [name, value] : std::exchange(sanmill_options_, {})) sanmill.set(name, value);
    const Result<Rules> game = sanmill.apply_to(rules());
    if (!game) return refuse(sanmill_line_, game.error().message);
    rules_.variant = game->variant;
    rules_.full_board_draws = game->full_board_draws;
}

Rules StatedRules::rules(const Position& start) const {
    Rules rules = rules_;
    const auto imply = [&](const RuleField& rule, auto& field, auto value) {
        if (!chosen_.contains(rule)) field = value;
    };
    if (from_sanmill_) {
        imply(no_mill_rule, rules.no_mill_limit, sanmill_limit);
        imply(placements_rule, rules.count_placements, false);
    }
    if (is_morabaraba(variant_name_)) {
        imply(full_board_rule, rules.full_board_draws, true);
        // A side that is down to three stones stays so, and then the shorter limit is the only one.
        const int fewest = std::min(start.total(Side::white), start.total(Side::black));
        if (fewest == fewest_stones && start.hands() == 0)
            imply(no_mill_rule, rules.no_mill_limit, morabaraba_endgame_limit);
    }
    return rules;
}

std::optional<Notice> StatedRules::fault() const {
    // Merel 1.0 and 1.1 kept that name in what they had read as Nine Men's Morris, beside their own rules.
    if (fault_ || custom_line_ == 0 || from_merel_ || chosen_.contains(variant_rule)) return fault_;
    return Notice{
        custom_line_,
        "the variant Custom could be any game; say which with --variant nine, lasker or twelve, or in the Variant tag"};
}

}  // namespace merel
