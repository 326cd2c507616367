#include "protocol/notation/sanmill_rules.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace merel {
namespace {

constexpr std::size_t game_options = 3;
constexpr const SanmillRules::Known& board_full_action = SanmillRules::known[3];
constexpr const SanmillRules::Known& endgame_rule = SanmillRules::known[4];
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

SanmillRules::Values SanmillRules::of_game(const Rules& rules) {
    return {{std::string{known[0].name}, std::to_string(stones_of(rules.variant))},
            {std::string{known[1].name}, fmt::to_string(has_diagonals(rules.variant))},
            {std::string{known[2].name}, fmt::to_string(slides_early(rules.variant))},
            {std::string{board_full_action.name},
             std::string{rules.full_board_draws ? draws_when_full : board_full_action.usual}}};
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
    if (option == &endgame_rule) {
        const auto limit = parse_integer(value_of(*option), "the setting EndgameNMoveRule", 0, max_clock);
        return limit ? std::nullopt : std::optional{limit.error()};
    }
    if (has(*option, option->usual)) return std::nullopt;
    return Error{fmt::format("Merel plays only games in which the setting {} is {}, not {}", option->name,
                             option->usual, quote(value_of(*option)))};
}

Result<Rules> SanmillRules::apply_to(Rules rules) const {
    std::vector<std::string> faults;
    const auto endgame_limit = parse_integer(value_of(endgame_rule), "", 1, max_clock);
    if (endgame_limit && *endgame_limit < rules.plies_to_draw(0)) {
        faults.push_back(fmt::format(
            "Merel plays no game with a shorter limit for three stones: EndgameNMoveRule is {}, and NMoveRule {}",
            *endgame_limit, rules.no_mill_limit));
    }
    for (const Known& option : known) {
        if (auto fault = check(option.name)) faults.push_back(std::move(fault->message));
    }
    if (!faults.empty()) return Error{fmt::to_string(fmt::join(faults, "; "))};
    const auto is_chosen = [&](Variant variant) {
        const Values wanted = of_game({.variant = variant});
        return has(known[0], wanted[0].second) && has(known[1], wanted[1].second) && has(known[2], wanted[2].second);
    };
    const auto* const variant = std::ranges::find_if(all_variants, is_chosen);
    if (variant == all_variants.end()) {
        return Error{fmt::format(
            "Merel does not play the game with PiecesCount {}, HasDiagonalLines {} and MayMoveInPlacingPhase {}; it "
            "plays 9 with neither, 10 with MayMoveInPlacingPhase, and 12 with HasDiagonalLines",
            quote(value_of(known[0])), quote(value_of(known[1])), quote(value_of(known[2])))};
    }
    rules.variant = *variant;
    rules.full_board_draws = has(board_full_action, draws_when_full);
    for (const Known& option : known) {
        if (!can_fill_board(*variant) || !is_about_full_board(option) || has(option, option.usual)) continue;
        if (&option == &board_full_action && rules.full_board_draws) continue;
        return Error{
            fmt::format("Merel does not play Twelve Men's Morris with the setting {} {}; on a full board, "
                        "BoardFullAction 0 is a loss for White and 4 a draw",
                        option.name, quote(value_of(option)))};
    }
    return rules;
}

}  // namespace merel
