#pragma once

#include <algorithm>
#include <array>
#include <bitset>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "engine/rules/rules.hpp"
#include "protocol/notation/notation.hpp"

namespace merel {

// A member of Rules as a number: a switch is 0 or 1, and a choice its place among the choices.
struct RuleAccess {
    int (*get)(const Rules&) = nullptr;
    void (*put)(Rules&, int) = nullptr;
};

template <auto member>
inline constexpr RuleAccess access_to{[](const Rules& rules) { return static_cast<int>(rules.*member); },
                                      [](Rules& rules, int value) {
                                          rules.*member =
                                              static_cast<std::remove_reference_t<decltype(rules.*member)>>(value);
                                      }};

// The value of a number that is left to the game.
inline constexpr int games_own = -1;

// What one rule is called, and how its value is read and written.
struct RuleField {
    enum class Kind : std::uint8_t { on_off, number, choice };

    std::string_view name;   // of its option
    std::string_view tag;    // in PGN
    std::string_view flag;   // without dashes
    std::string_view field;  // in JSON and CSV
    std::string_view help;
    Kind kind = Kind::number;
    RuleAccess value;
    int least = 0;                                // of a number; the most is max_clock
    std::span<const std::string_view> choices{};  // in order
    // Whether a game has this rule.
    bool (*applies_to)(Variant) = [](Variant) { return true; };
    // The bindings have a choice of two as a switch with this name.
    std::string_view switch_name{};

    bool operator==(const RuleField& rule) const { return name == rule.name; }

    [[nodiscard]] std::string_view member() const { return switch_name.empty() ? field : switch_name; }
    // Whether it makes these rules differ from their game's usual ones.
    [[nodiscard]] bool is_unusual(const Rules& rules) const {
        return value.get(rules.normalised()) != value.get({.variant = rules.variant});
    }
    // "true", "false", a number or a choice.
    [[nodiscard]] std::string text(const Rules& rules) const;
    // The same as its flag has it, with "on" and "off" for a switch.
    [[nodiscard]] std::string flag_text(const Rules& rules) const {
        return kind != Kind::on_off ? text(rules) : value.get(rules) != 0 ? "on" : "off";
    }
    // `what` names it in the error, which leaves `rules` alone.
    [[nodiscard]] std::optional<Error> set(Rules& rules, std::string_view written, std::string_view what) const;
};

inline constexpr std::array<std::string_view, 2> full_board_names{"loss", "draw"};
inline constexpr std::array<std::string_view, 2> double_mill_names{"one", "two"};
inline constexpr std::array<std::string_view, 3> taking_names{"last", "never", "always"};

inline constexpr RuleField flying_rule{.name = "Flying",
                                       .tag = "Flying",
                                       .flag = "flying",
                                       .field = "flying",
                                       .help = "whether three stones may fly",
                                       .kind = RuleField::Kind::on_off,
                                       .value = access_to<&Rules::flying>};
inline constexpr RuleField no_mill_rule{.name = "NMoveRule",
                                        .tag = "NMoveRule",
                                        .flag = "no-mill-limit",
                                        .field = "no_mill_limit",
                                        .help = "plies without a mill that draw; 0 for never",
                                        .value = access_to<&Rules::no_mill_limit>};
inline constexpr RuleField placements_rule{.name = "CountPlacements",
                                           .tag = "CountPlacements",
                                           .flag = "count-placements",
                                           .field = "count_placements",
                                           .help = "whether placements count toward that limit",
                                           .kind = RuleField::Kind::on_off,
                                           .value = access_to<&Rules::count_placements>};
// Its tag holds the game's title.
inline constexpr RuleField variant_rule{.name = "UCI_Variant",
                                        .tag = "Variant",
                                        .flag = "variant",
                                        .field = "variant",
                                        .help = "the game",
                                        .kind = RuleField::Kind::choice,
                                        .value = access_to<&Rules::variant>,
                                        .choices = variant_names};
inline constexpr RuleField full_board_rule{.name = "FullBoard",
                                           .tag = "FullBoard",
                                           .flag = "full-board",
                                           .field = "full_board",
                                           .help = "what a board that twelve men fill is for White",
                                           .kind = RuleField::Kind::choice,
                                           .value = access_to<&Rules::full_board_draws>,
                                           .choices = full_board_names,
                                           .applies_to = leaves_full_board_open,
                                           .switch_name = "full_board_draws"};
inline constexpr RuleField double_mill_rule{.name = "DoubleMill",
                                            .tag = "DoubleMill",
                                            .flag = "double-mill",
                                            .field = "double_mill",
                                            .help = "the stones that closing two lines at once takes",
                                            .kind = RuleField::Kind::choice,
                                            .value = access_to<&Rules::double_mill_takes_two>,
                                            .choices = double_mill_names};
inline constexpr RuleField taking_rule{.name = "TakeFromMills",
                                       .tag = "TakeFromMills",
                                       .flag = "take-from-mills",
                                       .field = "take_from_mills",
                                       .help = "when a stone in a mill may be taken",
                                       .kind = RuleField::Kind::choice,
                                       .value = access_to<&Rules::take_from_mills>,
                                       .choices = taking_names};
inline constexpr RuleField endgame_rule{
    .name = "EndgameNMoveRule",
    .tag = "EndgameNMoveRule",
    .flag = "endgame-limit",
    .field = "endgame_limit",
    .help = "a shorter no-mill limit while a side has three stones; 0 for none",
    .value = {[](const Rules& rules) { return rules.endgame_limit.value_or(games_own); },
              [](Rules& rules, int plies) {
                  rules.endgame_limit = plies == games_own ? std::nullopt : std::optional{plies};
              }},
    .least = games_own};
inline constexpr RuleField repetitions_rule{.name = "Repetitions",
                                            .tag = "Repetitions",
                                            .flag = "repetitions",
                                            .field = "repetitions",
                                            .help = "the occurrence of a position that draws; 0 for none",
                                            .value = access_to<&Rules::repetitions>};
inline constexpr RuleField max_plies_rule{.name = "MaxPlies",
                                          .tag = "MaxPlies",
                                          .flag = "max-plies",
                                          .field = "max_plies",
                                          .help = "the length at which a game is drawn; 0 for none",
                                          .value = access_to<&Rules::max_plies>};

inline constexpr std::array rule_table{flying_rule,      no_mill_rule,     placements_rule, variant_rule,
                                       full_board_rule,  double_mill_rule, taking_rule,     endgame_rule,
                                       repetitions_rule, max_plies_rule};
// Its three parts. Records and rows state a house rule only where it is unusual.
inline constexpr auto common_rules = std::span{rule_table}.first<3>();
inline constexpr auto game_rules = std::span{rule_table}.subspan<3, 2>();
inline constexpr auto house_rules = std::span{rule_table}.last<5>();

[[nodiscard]] inline bool is_house_rule(const RuleField& rule) { return std::ranges::count(house_rules, rule) > 0; }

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
        return std::ranges::find(rule_table, rule) - rule_table.begin();
    }

    std::bitset<rule_table.size()> members_;
};

}  // namespace merel
