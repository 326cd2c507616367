// The tables of games and rules, from which generate.js writes the package's types and constants.
#include <functional>
#include <vector>

#include "engine/eval/network.hpp"
#include "protocol/bindings/js/wasm/exports.hpp"
#include "protocol/dialects/dialect.hpp"
#include "protocol/notation/notation.hpp"
#include "protocol/notation/state.hpp"

namespace merel::wasm {
namespace {

void add_variant_row(RowWriter& row, Variant variant) {
    row.add_word("name", to_text(variant));
    row.add_word("title", title_of(variant));
    row.add_number("stones", stones_of(variant));
    row.add_number("endgameLimit", row_of(variant).endgame_limit);
    row.add_word("network", to_text(network_of(variant)));
    row.add_spelt("lines", to_lines_json(lines_of(variant)));
}

void add_rule_row(RowWriter& row, const RuleField& rule) {
    row.add_word("option", rule.name);
    row.add_word("flag", rule.flag);
    row.add_word("field", rule.field);
    row.add_word("help", rule.help);
    row.add_words("choices", rule.choices, std::identity{});
    if (rule.choices.empty()) return row.add_spelt("usual", rule.text({}));
    row.add_word("usual", rule.text({}));
}

}  // namespace

MEREL_EXPORT merel_tables() {
    return reply([] {
        std::vector<Option> rule_options = options_of(uci_dialect);
        std::erase_if(rule_options, [](const Option& option) { return !option.is_rule(); });
        return json_object([&](RowWriter& tables) {
            tables.add_objects("variants", all_variants, add_variant_row);
            tables.add_objects("rules", rule_table, add_rule_row);
            tables.add_words("ruleOptions", rule_options, [](const Option& option) { return option.name; });
        });
    });
}

}  // namespace merel::wasm
