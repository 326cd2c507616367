#pragma once

#include <array>
#include <optional>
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
    // One of these two is set. A number goes from 0 to max_clock.
    bool Rules::*on = nullptr;
    int Rules::*number = nullptr;

    // "true", "false" or a number.
    [[nodiscard]] std::string text(const Rules& rules) const;
    // `what` names it in the error, which leaves `rules` alone.
    [[nodiscard]] std::optional<Error> set(Rules& rules, std::string_view value, std::string_view what) const;
};

inline constexpr RuleField flying_rule{"Flying", "flying", "whether three stones may fly", &Rules::flying};
inline constexpr RuleField no_mill_rule{"NMoveRule", "no-mill-limit", "plies without a mill that draw; 0 for never",
                                        nullptr, &Rules::no_mill_limit};
inline constexpr RuleField placements_rule{"CountPlacements", "count-placements",
                                           "whether placements count toward that limit", &Rules::count_placements};
inline constexpr std::array rule_table{flying_rule, no_mill_rule, placements_rule};

// By the name of its option or tag, in any letter case; null if there is none.
[[nodiscard]] const RuleField* find_rule(std::string_view name);

}  // namespace merel
