#include "protocol/notation/sanmill_rules.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace merel {
namespace {

constexpr std::size_t game_options = 4;
constexpr const SanmillRules::Known& board_full_action = SanmillRules::known[game_options];
constexpr std::string_view draws_when_full = "4";

const SanmillRules::Known* find_sanmill_rule(std::string_view name) {
    const auto* const found = std::ranges::find_if(
        SanmillRules::known, [&](const auto& option) { return equals_ignoring_case(option.name, name); });
    return found == SanmillRules::known.end() ? nullptr : found;
}

// These matter only where the board can fill.
bool is_about_full_board(const SanmillRules::Known& option) {
    return option.name.find("BoardFull") != std::string_view::npos || option.name.starts_with("StopPlacing");
}

}  // namespace

Result<std::string_view> SanmillSwitch::rule_value(std::string_view written, std::string_view what) const {
    const auto is_on = parse_switch(written, what);
    return is_on ? Result<std::string_view>{*is_on ? on : off} : is_on.error();
}

SanmillRules::Values SanmillRules::of_game(const Rules& rules) {
    const bool draws = rules.full_board_draws || row_of(rules.variant).full_board_draws;
    return {{std::string{known[0].name}, std::to_string(stones_of(rules.variant))},
            {std::string{known[1].name}, fmt::to_string(has_diagonals(rules.variant))},
            {std::string{known[2].name}, fmt::to_string(slides_early(rules.variant))},
            {std::string{known[3].name}, fmt::to_string(bars_return(rules.variant))},
            {std::string{board_full_action.name}, std::string{draws ? draws_when_full : board_full_action.usual}}};
}

void SanmillRules::choose_game(const Rules& rules) {
    for (const auto& [name, value] : of_game(rules)) set(name, value);
}

void SanmillRules::choose_full_board(const Rules& rules) { set(board_full_action.name, of_game(rules).back().second); }

bool SanmillRules::set(std::string_view name, std::string_view value) {
    const Known* const option = find_sanmill_rule(name);
    if (option != nullptr) values_[option->name] = value;
    return option != nullptr;
}

std::string SanmillRules::value_of(const Known& option) const {
    const auto found = values_.find(option.name);
    return found == values_.end() ? std::string{option.usual} : found->second;
}

bool SanmillRules::has(const Known& option, std::string_view wanted) const {
    const auto on = parse_switch(value_of(option), "");
    const auto wanted_on = parse_switch(wanted, "");
    return on && wanted_on ? *on == *wanted_on : value_of(option) == wanted;
}

std::optional<Error> SanmillRules::check(std::string_view name) const {
    const Known* const option = find_sanmill_rule(name);
    if (option == nullptr || option < &known[game_options] || is_about_full_board(*option)) return std::nullopt;
    if (has(*option, option->usual)) return std::nullopt;
    return Error{fmt::format("Merel plays only games in which the setting {} is {}, not {}", option->name,
                             option->usual, quote(value_of(*option)))};
}

Result<Rules> SanmillRules::apply_to(Rules rules) const {
    std::vector<std::string> faults;
    for (const Known& option : known) {
        if (auto fault = check(option.name)) faults.push_back(std::move(fault->message));
    }
    if (!faults.empty()) return Error{fmt::to_string(fmt::join(faults, "; "))};
    const auto is_chosen = [&](Variant variant) {
        const Values wanted = of_game({.variant = variant});
        return std::equal(known.begin(), known.begin() + game_options, wanted.begin(),
                          [&](const Known& option, const auto& value) { return has(option, value.second); });
    };
    const auto* const variant = std::ranges::find_if(all_variants, is_chosen);
    if (has(known[3], "true") && (variant == all_variants.end() || !has(board_full_action, draws_when_full))) {
        return Error{
            fmt::format("Merel plays the setting {} only in Morabaraba, with PiecesCount 12, HasDiagonalLines and "
                        "BoardFullAction {}",
                        known[3].name, draws_when_full)};
    }
    if (variant == all_variants.end() && !has(known[3], "false"))
        return parse_switch(value_of(known[3]), known[3].name).error();
    if (variant == all_variants.end()) {
        return Error{fmt::format(
            "Merel does not play the game with PiecesCount {}, HasDiagonalLines {} and MayMoveInPlacingPhase {}; it "
            "plays 9 with neither, 10 with MayMoveInPlacingPhase, and 12 with HasDiagonalLines",
            quote(value_of(known[0])), quote(value_of(known[1])), quote(value_of(known[2])))};
    }
    rules.variant = *variant;
    if (!row_of(*variant).full_board_draws) rules.full_board_draws = has(board_full_action, draws_when_full);
    for (const Known& option : known) {
        if (!can_fill_board(*variant) || !is_about_full_board(option) || has(option, option.usual)) continue;
        if (&option == &board_full_action && rules.draws_full_board()) continue;
        return Error{
            fmt::format("Merel does not play {} with the setting {} {}; on a full board, "
                        "BoardFullAction 0 is a loss for White and 4 a draw",
                        title_of(*variant), option.name, quote(value_of(option)))};
    }
    return rules;
}

}  // namespace merel
