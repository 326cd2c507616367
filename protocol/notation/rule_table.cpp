#include "protocol/notation/rule_table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/tables/table_id.hpp"

namespace merel {

namespace {

Result<int> parse_value(const RuleField& rule, std::string_view text, std::string_view what) {
    const auto as_number = [](const auto& parsed) {
        return parsed ? Result<int>{static_cast<int>(*parsed)} : parsed.error();
    };
    if (rule == variant_rule) return as_number(parse_variant(text, what));
    if (rule.kind == RuleField::Kind::on_off) return as_number(parse_switch(text, what));
    if (rule.kind == RuleField::Kind::number) return as_number(parse_integer(text, what, rule.least, max_clock));
    const auto choice = std::ranges::find(rule.choices, to_lower(text));
    if (choice != rule.choices.end()) return static_cast<int>(choice - rule.choices.begin());
    return Error{fmt::format("{} must be {} or {}, not {}", what,
                             fmt::join(rule.choices.first(rule.choices.size() - 1), ", "), rule.choices.back(),
                             quote(text))};
}

}  // namespace

std::string RuleField::text(const Rules& rules) const {
    const int number = value.get(rules);
    if (kind == Kind::choice) return std::string{choices[number]};
    return kind == Kind::number ? std::to_string(number) : fmt::to_string(number != 0);
}

std::optional<Error> RuleField::set(Rules& rules, std::string_view written, std::string_view what) const {
    const Result<int> number = parse_value(*this, written, what);
    if (!number) return number.error();
    if (*this == repetitions_rule && *number == 1)
        return Error{fmt::format("{} must be 0, or 2 or more: every position stands once", what)};
    value.put(rules, *number);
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
        if (rule.text(rules.without_history()) == rule.text({})) continue;
        command += fmt::format(" --{} {}", rule.flag, rule.flag_text(rules));
    }
    if (tables::has_only_endings(rules)) command += fmt::format(" --max-stones {}", 2 * stones_of(rules.variant));
    return command;
}

}  // namespace merel
