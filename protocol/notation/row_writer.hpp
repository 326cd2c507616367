#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "engine/rules/rules.hpp"

namespace merel {

enum class RowFormat : std::uint8_t { table, jsonl, csv };

// Appends one JSON object or one row of CSV, field by field. Building a JSON tree would cost more than a probe does.
class RowWriter {
public:
    // With `names_only` it writes CSV's heading for the fields that it is given.
    RowWriter(std::string& text, RowFormat format, bool names_only = false)
        : text_(text), is_json_(format == RowFormat::jsonl), names_only_(names_only) {}

    [[nodiscard]] bool is_json() const { return is_json_; }

    // Already in the format's spelling.
    void add_spelt(std::string_view name, std::string_view value);
    // Merel's own words, which need no escapes. Empty is null.
    void add_word(std::string_view name, std::string_view word);
    void add_number(std::string_view name, std::optional<std::uint64_t> number);
    void add_rules(const Rules& rules);
    void add_game(const Rules& rules);
    // JSON has no such member, and CSV an empty cell.
    void leave_out(std::string_view name);
    void end(std::string_view after = "\n");

private:
    // False if the name is all that is wanted.
    bool begin(std::string_view name);

    std::string& text_;
    bool is_json_;
    bool names_only_;
    bool is_first_ = true;
};

}  // namespace merel
