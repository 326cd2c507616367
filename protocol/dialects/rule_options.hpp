#pragma once

#include <map>
#include <optional>
#include <set>
#include <string_view>

#include "protocol/dialects/options.hpp"
#include "protocol/notation/sanmill_rules.hpp"

namespace merel {

// The rules that a session's peer has asked for, by the options of any dialect.
class RuleOptions {
public:
    // While check() fails, these are the last that were accepted.
    [[nodiscard]] const Rules& rules() const { return rules_; }
    // Why rules() are not the ones asked for, if they are not. Then no question about the game may be answered.
    [[nodiscard]] std::optional<Error> check() const;

    // For an option that is_rule(). A refusal stands until the same option is accepted.
    [[nodiscard]] std::optional<Error> set(const Option& option, const Result<std::string_view>& value);
    // When the dialect changes. A rule that an option has set stays.
    void change_defaults(const Rules& from, const Rules& to);

private:
    std::optional<Error> store(const Option& option, std::string_view value);

    Rules rules_;
    SanmillRules sanmill_;
    std::set<std::string_view> chosen_;  // by the names in rule_table
    std::map<std::string_view, Error> refusals_;
};

}  // namespace merel
