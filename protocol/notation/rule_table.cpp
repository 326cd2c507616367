#include "protocol/notation/rule_table.hpp"

#include <fmt/format.h>

namespace merel {

std::string RuleField::text(const Rules& rules) const {
    if (variant != nullptr) return std::string{to_text(rules.*variant)};
    if (!choices.empty()) return std::string{choices[rules.*on ? 1 : 0]};
    return number != nullptr ? std::to_string(rules.*number) : rules.*on ? "true" : "false";
}

std::optional<Error> RuleField::set(Rules& rules, std::string_view value, std::string_view what) const {
    if (number != nullptr) {
        const auto parsed = parse_integer(value, what, 0, max_clock);
        if (!parsed) return parsed.error();
        rules.*number = static_cast<int>(*parsed);
    } else if (variant != nullptr) {
        const auto parsed = parse_variant(value, what);
        if (!parsed) return parsed.error();
        rules.*variant = *parsed;
    } else if (!choices.empty()) {
        if (to_lower(value) != choices[0] && to_lower(value) != choices[1]) {
            return Error{fmt::format("{} must be {} or {}, not {}", what, choices[0], choices[1], quote(value))};
        }
        rules.*on = to_lower(value) == choices[1];
    } else {
        const auto parsed = parse_switch(value, what);
        if (!parsed) return parsed.error();
        rules.*on = *parsed;
    }
    return std::nullopt;
}

const RuleField* find_rule(std::string_view name) {
    for (const RuleField& rule : rule_table) {
        if (to_lower(rule.name) == to_lower(name)) return &rule;
    }
    return nullptr;
}

std::string solve_command_for(const Rules& rules) {
    std::string command = "merel solve";
    for (const RuleField& rule : rule_table) {
        if (rule.text(rules.normalised()) == rule.text({})) continue;
        command += fmt::format(" --{} {}", rule.flag, rule.flag_text(rules));
    }
    return command;
}

}  // namespace merel
