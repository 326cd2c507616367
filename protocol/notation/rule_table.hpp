#pragma once

#include <algorithm>
#include <array>
#include <bitset>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "engine/rules/rules.hpp"
#include "protocol/notation/notation.hpp"

namespace merel {

// What one rule is called, and how its value is read and written.
struct RuleField {
    std::string_view name;   // of its option
    std::string_view tag;    // in PGN
    std::string_view flag;   // without dashes
    std::string_view field;  // in JSON and CSV
    std::string_view help;
    // One of these three is set. A number goes from 0 to max_clock.
    bool Rules::*on = nullptr;
    int Rules::*number = nullptr;
    Variant Rules::*variant = nullptr;
    // The values of a rule that is neither a number nor a switch, in order.
    std::span<const std::string_view> choices{};
    // Whether a game has this rule.
    bool (*applies_to)(Variant) = [](Variant) { return true; };
    // The bindings have a choice of two as a switch with this name.
    std::string_view switch_name{};

    [[nodiscard]] std::string_view member() const { return switch_name.empty() ? field : switch_name; }
    // "true", "false", a number or a choice.
    [[nodiscard]] std::string text(const Rules& rules) const;
    // The same as its flag has it, with "on" and "off" for a switch.
    [[nodiscard]] std::string flag_text(const Rules& rules) const {
        return on == nullptr || !choices.empty() ? text(rules) : rules.*on ? "on" : "off";
    }
    // `what` names it in the error, which leaves `rules` alone.
    [[nodiscard]] std::optional<Error> set(Rules& rules, std::string_view value, std::string_view what) const;
};

inline constexpr std::array<std::string_view, 2> full_board_names{"loss", "draw"};

inline constexpr RuleField flying_rule{.name = "Flying",
                                       .tag = "Flying",
                                       .flag = "flying",
                                       .field = "flying",
                                       .help = "whether three stones may fly",
                                       .on = &Rules::flying};
inline constexpr RuleField no_mill_rule{.name = "NMoveRule",
                                        .tag = "NMoveRule",
                                        .flag = "no-mill-limit",
                                        .field = "no_mill_limit",
                                        .help = "plies without a mill that draw; 0 for never",
                                        .number = &Rules::no_mill_limit};
inline constexpr RuleField placements_rule{.name = "CountPlacements",
                                           .tag = "CountPlacements",
                                           .flag = "count-placements",
                                           .field = "count_placements",
                                           .help = "whether placements count toward that limit",
                                           .on = &Rules::count_placements};
// Its tag holds the game's title.
inline constexpr RuleField variant_rule{.name = "UCI_Variant",
                                        .tag = "Variant",
                                        .flag = "variant",
                                        .field = "variant",
                                        .help = "the game",
                                        .variant = &Rules::variant,
                                        .choices = variant_names};
inline constexpr RuleField full_board_rule{.name = "FullBoard",
                                           .tag = "FullBoard",
                                           .flag = "full-board",
                                           .field = "full_board",
                                           .help = "what a board that twelve men fill is for White",
                                           .on = &Rules::full_board_draws,
                                           .choices = full_board_names,
                                           .applies_to = can_fill_board,
                                           .switch_name = "full_board_draws"};
// Those that every game has, and all.
inline constexpr std::array common_rules{flying_rule, no_mill_rule, placements_rule};
inline constexpr std::array rule_table{flying_rule, no_mill_rule, placements_rule, variant_rule, full_board_rule};

// By the name of its option, in any letter case; null if there is none.
[[nodiscard]] const RuleField* find_rule(std::string_view name);

// The command that writes the tables for these rules.
[[nodiscard]] std::string solve_command_for(const Rules& rules);

// Some of the rules, such as those that flags have named.
class RuleSet {
public:
    void insert(const RuleField& rule) { members_.set(place_of(rule)); }
    [[nodiscard]] bool contains(const RuleField& rule) const { return members_.test(place_of(rule)); }

private:
    static std::size_t place_of(const RuleField& rule) {
        return std::ranges::find(rule_table, rule.name, &RuleField::name) - rule_table.begin();
    }

    std::bitset<rule_table.size()> members_;
};

}  // namespace merel
