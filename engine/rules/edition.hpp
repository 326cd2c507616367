#pragma once

#include <cstddef>

#include "engine/rules/rules.hpp"

namespace merel {

// What a piece of code knows of the rules when it is compiled. The rules are inline functions, so in the edition for a
// game without house rules all that it does not need drops out. Other rules share the general edition.
struct Edition {
    bool is_general = true;
    Variant variant = Variant::nine;

    // The same rules, which must suit this edition, with constants in place of what it knows.
    [[nodiscard]] constexpr Rules fix(const Rules& rules) const {
        if (is_general) return rules;
        return {rules.flying, rules.no_mill_limit, rules.count_placements, variant, rules.full_board_draws};
    }
};

// Calls use.operator()<Edition>() with the edition that suits these rules.
template <std::size_t row = 0, typename Use>
constexpr decltype(auto) with_edition(const Rules& rules, Use&& use) {
    if constexpr (row == all_variants.size()) {
        return use.template operator()<Edition{}>();
    } else {
        if constexpr (constexpr Variant variant = all_variants[row]; !bars_return(variant)) {
            const bool suits = rules.variant == variant && !rules.double_mill_takes_two &&
                               rules.take_from_mills == TakeFromMills::last && !rules.has_endgame_limit() &&
                               rules.max_plies == 0;
            if (suits) return use.template operator()<Edition{false, variant}>();
        }
        return with_edition<row + 1>(rules, use);
    }
}

}  // namespace merel
