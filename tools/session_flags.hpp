#pragma once

#include <fmt/format.h>

#include "protocol/session/config.hpp"
#include "tools/cli/common_flags.hpp"

namespace merel {

// What the engine and `merel serve` read alike: --dialect, --tables, and each rule's flag as the default of its option.
inline void read_session_flags(const Flags& flags, SessionConfig& config) {
    if (const auto name = find_value(flags, "dialect")) {
        config.dialect = value_or_usage_error(find_dialect(name->value));
    }
    config.table_path = read_tables(flags).string();
    const Rules rules = read_rules(flags);
    for (const RuleField& rule : rule_table) {
        if (has_flag(flags, rule.flag)) config.presets.push_back(fmt::format("{} {}", rule.name, rule.text(rules)));
    }
}

}  // namespace merel
