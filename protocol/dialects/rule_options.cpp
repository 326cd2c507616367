#include "protocol/dialects/rule_options.hpp"

#include <fmt/format.h>

namespace merel {

std::optional<Error> RuleOptions::check() const {
    if (!refusals_.empty()) {
        const auto& [name, cause] = *refusals_.begin();
        return Error{fmt::format("nothing is answered until {} is accepted: {}", name, cause.message)};
    }
    const auto rules = sanmill_.apply_to(rules_);
    return rules ? std::nullopt : std::optional{rules.error()};
}

std::optional<Error> RuleOptions::set(const Option& option, const Result<std::string_view>& value) {
    // MayFly and Flying are one option.
    const auto* rule = std::get_if<Option::Rule>(&option.kind);
    const std::string_view name = rule != nullptr ? rule->field->name : option.name;
    if (auto fault = value ? store(option, *value) : value.error()) {
        refusals_.insert_or_assign(name, *fault);
        return fault;
    }
    refusals_.erase(name);
    chosen_.insert(name);
    // Sanmill's options come one at a time, and need not make a game yet.
    if (const auto rules = sanmill_.apply_to(rules_)) rules_ = *rules;
    return std::nullopt;
}

void RuleOptions::change_defaults(const Rules& from, const Rules& to) {
    for (const RuleField& rule : rule_table) {
        if (chosen_.contains(rule.name) || rule.text(from) == rule.text(to)) continue;
        static_cast<void>(rule.set(rules_, rule.text(to), rule.name));
    }
}

std::optional<Error> RuleOptions::store(const Option& option, std::string_view value) {
    if (const auto* rule = std::get_if<Option::Rule>(&option.kind)) {
        if (auto fault = rule->field->set(rules_, value, option.name)) return fault;
        if (rule->field->name == variant_rule.name) sanmill_.choose_game(rules_);
        if (rule->field->name == full_board_rule.name) sanmill_.choose_full_board(rules_);
        return std::nullopt;
    }
    if (option.is<Option::TwelveMen>()) {
        const auto on = parse_switch(value, option.name);
        if (!on) return on.error();
        if (*on == (rules_.variant == Variant::twelve)) return std::nullopt;
        rules_.variant = *on ? Variant::twelve : Variant::nine;
        sanmill_.choose_game(rules_);
        return std::nullopt;
    }
    sanmill_.set(option.name, value);
    return sanmill_.check(option.name);
}

}  // namespace merel
