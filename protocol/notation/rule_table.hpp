#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "engine/rules/rules.hpp"
#include "protocol/notation/notation.hpp"

namespace merel {

// What one rule is called, and how its value is read and written.
struct RuleField {
    std::string_view name;  // of its option, and of its PGN tag
    std::string_view flag;  // without dashes
    std::string_view help;
    // One of these three is set. A number goes from 0 to max_clock.
    bool Rules::*on = nullptr;
    int Rules::*number = nullptr;
    Variant Rules::*variant = nullptr;
    // The values of a rule that is neither a number nor a switch, in order.
    std::span<const std::string_view> choices{};

    // "true", "false", a number or a choice.
    [[nodiscard]] std::string text(const Rules& rules) const;
    // `what` names it in the error, which leaves `rules` alone.
    [[nodiscard]] std::optional<Error> set(Rules& rules, std::string_view value, std::string_view what) const;
};

inline constexpr std::array<std::string_view, 2> full_board_names{"loss", "draw"};

inline constexpr RuleField flying_rule{"Flying", "flying", "whether three stones may fly", &Rules::flying};
inline constexpr RuleField no_mill_rule{"NMoveRule", "no-mill-limit", "plies without a mill that draw; 0 for never",
                                        nullptr, &Rules::no_mill_limit};
inline constexpr RuleField placements_rule{"CountPlacements", "count-placements",
                                           "whether placements count toward that limit", &Rules::count_placements};
// Its tag is Variant, and holds the game's title.
inline constexpr RuleField variant_rule{
    .name = "UCI_Variant", .flag = "variant", .help = "the game", .variant = &Rules::variant, .choices = variant_names};
inline constexpr RuleField full_board_rule{.name = "FullBoard",
                                           .flag = "full-board",
                                           .help = "what a board that twelve men fill is for White",
                                           .on = &Rules::full_board_draws,
                                           .choices = full_board_names};
// Those that every game has, and all.
inline constexpr std::array common_rules{flying_rule, no_mill_rule, placements_rule};
inline constexpr std::array rule_table{flying_rule, no_mill_rule, placements_rule, variant_rule, full_board_rule};

// By the name of its option or tag, in any letter case; null if there is none.
[[nodiscard]] const RuleField* find_rule(std::string_view name);

}  // namespace merel
