#include "protocol/record/sanmill_settings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "protocol/notation/rule_table.hpp"
#include "protocol/record/line_kind.hpp"

namespace merel {
namespace {

constexpr std::string_view gbgp_option = "twelvemensmorris";

// By an option's name in lower case; null unless it is one of Merel's or GBGP's for the game.
const RuleField* game_rule_for(std::string_view key) {
    if (key == gbgp_option || key == to_lower(variant_rule.name)) return &variant_rule;
    return key == to_lower(full_board_rule.name) ? &full_board_rule : nullptr;
}

// A script for the engine chooses its game with `setoption`, and its positions must not be read as those of another.
std::string with_equals_sign(std::string_view line) {
    if (to_lower(first_word(line)) != "setoption") return std::string{line};
    const auto all_words = split_words(line);
    Words words = Words{all_words}.subspan(1);
    take_word(words, "name");
    const std::string_view name = words.empty() ? "" : words.front();
    if (game_rule_for(to_lower(name)) == nullptr && !SanmillRules{}.set(name, "")) return std::string{line};
    words = words.subspan(1);
    take_word(words, "value");
    return fmt::format("{} = {}", name, text_of(words));
}

}  // namespace

std::optional<Error> SanmillSettings::apply(std::string_view name, std::string_view value, std::size_t line) {
    const std::string key = to_lower(name);
    if (const RuleField* const rule = game_rule_for(key)) {
        if (first_rule_line_ == 0) first_rule_line_ = line;
        const auto is_twelve = parse_switch(value, "");
        if (key == gbgp_option && is_twelve) value = to_text(*is_twelve ? Variant::twelve : Variant::nine);
        auto fault = rule->set(rules_, value, fmt::format("the option {}", name));
        game_.choose_game(rules_);
        return fault;
    }
    const bool is_about_game = game_.set(name, value);
    if (first_rule_line_ == 0 && (is_about_game || key == "mayfly" || key == "nmoverule")) first_rule_line_ = line;
    if (key == "mayfly") return flying_rule.set(rules_, value, "the setting MayFly");
    if (key == "nmoverule") {
        if (auto fault = no_mill_rule.set(rules_, value, "the setting NMoveRule")) return fault;
        rules_.count_placements = false;  // as Sanmill counts
    }
    if (!is_about_game) return std::nullopt;
    const Result<Rules> rules = game_.apply_to(rules_);
    if (rules) {
        rules_ = *rules;
        no_game_.reset();
    } else {
        no_game_ = {no_game_ ? no_game_->line : line, rules.error().message};
    }
    return game_.check(name);
}

bool SanmillSettings::read(std::string_view text, std::size_t line) {
    const std::string assignment = with_equals_sign(text);
    text = assignment;
    const auto equals = text.find('=');
    if (equals == std::string_view::npos) return false;
    const auto name = split_words(text.substr(0, equals));
    const auto words = split_words(text.substr(equals + 1));
    const auto is_letter = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); };
    if (name.size() != 1) return false;
    if (!std::ranges::all_of(name[0], is_letter) && game_rule_for(to_lower(name[0])) == nullptr) return false;
    const std::string_view value = text_of(words);
    if ((words.size() > 1 && !in_block_) || count_tokens(lex_record_line(value)).real_turns > 0) return false;

    if (!in_block_) *this = SanmillSettings{given_};
    in_block_ = true;
    if (auto fault = apply(name[0], value, line); fault && !refusal_) refusal_ = {line, std::move(fault->message)};
    return true;
}

}  // namespace merel
