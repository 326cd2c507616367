#include "protocol/record/sanmill_settings.hpp"

#include <algorithm>
#include <utility>

#include "protocol/notation/rule_table.hpp"
#include "protocol/record/line_kind.hpp"

namespace merel {

std::optional<Error> SanmillSettings::apply(std::string_view name, std::string_view value, std::size_t line) {
    const std::string key = to_lower(name);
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
    const auto equals = text.find('=');
    if (equals == std::string_view::npos) return false;
    const auto name = split_words(text.substr(0, equals));
    const auto words = split_words(text.substr(equals + 1));
    const auto is_letter = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); };
    if (name.size() != 1 || !std::all_of(name[0].begin(), name[0].end(), is_letter)) return false;
    const std::string_view value = text_of(words);
    if ((words.size() > 1 && !in_block_) || count_tokens(lex_record_line(value)).real_turns > 0) return false;

    if (!in_block_) *this = SanmillSettings{given_};
    in_block_ = true;
    if (auto fault = apply(name[0], value, line); fault && !refusal_) refusal_ = {line, std::move(fault->message)};
    return true;
}

}  // namespace merel
