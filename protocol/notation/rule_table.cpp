#include "protocol/notation/rule_table.hpp"

namespace merel {

std::string RuleField::text(const Rules& rules) const {
    return number != nullptr ? std::to_string(rules.*number) : rules.*on ? "true" : "false";
}

std::optional<Error> RuleField::set(Rules& rules, std::string_view value, std::string_view what) const {
    if (number != nullptr) {
        const auto parsed = parse_integer(value, what, 0, max_clock);
        if (!parsed) return parsed.error();
        rules.*number = static_cast<int>(*parsed);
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

}  // namespace merel
