#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "protocol/notation/rule_table.hpp"

namespace merel {

// The kinds of file in docs/records.md. The first two are both plain text, and differ only in lines of turns without
// move numbers: in pgn these continue each other, and in lines each is a game.
enum class InputFormat : std::uint8_t { pgn, lines, csv, json };
inline constexpr std::array<std::string_view, 4> input_format_names{"pgn", "lines", "csv", "json"};

// What the user has said about a file of records.
struct ReadOptions {
    // Those that are not the usual ones count as chosen.
    explicit ReadOptions(const Rules& given) : rules(given) {
        for (const RuleField& rule : rule_table) {
            if (rule.text(given) != rule.text({})) chosen.insert(rule);
        }
    }

    Rules rules;                        // where a record names none
    RuleSet chosen;                     // these also overrule the rules that a record only implies
    std::optional<InputFormat> format;  // none: it is told from the start of the file
};

}  // namespace merel
