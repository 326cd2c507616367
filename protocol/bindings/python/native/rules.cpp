#include <fmt/format.h>
#include <fmt/ranges.h>

#include "protocol/bindings/python/native/module.hpp"
#include "protocol/notation/rule_table.hpp"

// merel.Rules has an argument and a property for each row of the rule table, in that order.
namespace merel::python {
namespace {

bool is_switch(const RuleField& rule) { return rule.kind == RuleField::Kind::on_off || !rule.switch_name.empty(); }

nb::object value_of(const Rules& rules, const RuleField& rule) {
    const int value = rule.value.get(rules);
    if (is_switch(rule)) return nb::bool_(value != 0);
    if (rule.kind == RuleField::Kind::choice) return nb::cast(rule.text(rules));
    return value == games_own ? nb::none() : nb::cast(value);
}

nb::tuple values_of(const Rules& rules) {
    nb::list values;
    for (const RuleField& rule : rule_table) values.append(value_of(rules, rule));
    return nb::tuple(values);
}

[[noreturn]] void refuse_type(const std::string& message) { throw nb::type_error(message.c_str()); }

void set_rule(Rules& rules, const RuleField& rule, nb::handle value) {
    std::string text;
    if (bool on = false; is_switch(rule)) {
        if (!nb::try_cast(value, on)) refuse_type(fmt::format("{} must be True or False", rule.member()));
        return rule.value.put(rules, on ? 1 : 0);
    }
    if (rule.kind == RuleField::Kind::number) {
        text = std::to_string(
            value.is_none() && rule.least == games_own ? games_own : integer_of(value, rule.member(), 0, max_clock));
    } else if (std::string_view name; nb::try_cast(value, name)) {
        text = name;
    } else {
        refuse_type(fmt::format("{} must be a string", rule.member()));
    }
    if (const auto fault = rule.set(rules, text, rule.member())) refuse(fault->message);
}

Rules rules_of(const nb::args& in_order, const nb::kwargs& by_name) {
    if (in_order.size() > rule_table.size()) refuse_type(fmt::format("there are only {} rules", rule_table.size()));
    Rules rules;
    for (std::size_t place = 0; place < in_order.size(); ++place) set_rule(rules, rule_table[place], in_order[place]);
    const auto unset = std::span{rule_table}.subspan(in_order.size());
    for (const auto [key, value] : by_name) {
        const auto name = nb::cast<std::string_view>(key);
        const auto rule = std::ranges::find(unset, name, &RuleField::member);
        if (rule == unset.end()) refuse_type(quote(name) + " is no rule, or is given twice");
        set_rule(rules, *rule, value);
    }
    return rules;
}

std::string repr_of(const Rules& rules) {
    std::vector<std::string> arguments;
    arguments.reserve(rule_table.size());
    for (const RuleField& rule : rule_table) {
        if (is_house_rule(rule) && !rule.is_unusual(rules)) continue;
        arguments.push_back(fmt::format("{}={}", rule.member(), nb::repr(value_of(rules, rule)).c_str()));
    }
    return fmt::format("Rules({})", fmt::join(arguments, ", "));
}

}  // namespace

void bind_rules(nb::module_& module) {
    nb::class_<Rules> type{module, "Rules", "What players agree on before a game.", nb::is_final()};
    type.def("__init__", [](Rules* rules, const nb::args& in_order,
                            const nb::kwargs& by_name) { new (rules) Rules{rules_of(in_order, by_name)}; })
        .def(
            "__eq__", [](const Rules& a, const Rules& b) { return a.normalised() == b.normalised(); },
            nb::is_operator())
        .def("__hash__", [](const Rules& rules) { return nb::hash(values_of(rules.normalised())); })
        .def("__reduce__", [](const Rules& rules) { return nb::make_tuple(nb::type<Rules>(), values_of(rules)); })
        .def("__repr__", repr_of);
    for (const RuleField& rule : rule_table) {
        type.def_prop_ro(
            std::string{rule.member()}.c_str(), [&rule](const Rules& rules) { return value_of(rules, rule); },
            std::string{rule.help}.c_str());
    }
}

}  // namespace merel::python
