#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "protocol/notation/rule_table.hpp"

namespace merel {

enum class RowFormat : std::uint8_t { table, jsonl, csv };

[[nodiscard]] std::string to_json_string(std::string_view text);
[[nodiscard]] std::optional<std::string> parse_json_string(std::string_view json);

// Appends one JSON object or one row of CSV, field by field. Building a JSON tree would cost more than a probe does.
class RowWriter {
public:
    // With `names_only` it writes CSV's heading for the fields that it is given.
    RowWriter(std::string& text, RowFormat format, bool names_only = false)
        : text_(text), is_json_(format == RowFormat::jsonl), names_only_(names_only) {}

    [[nodiscard]] bool is_json() const { return is_json_; }

    // Merel's own words, which need no escapes. Empty is null.
    void add_word(std::string_view name, std::string_view word);
    // Users' text. Empty is null. In CSV, what a spreadsheet would run as a formula gets a leading apostrophe.
    void add_text(std::string_view name, std::string_view text);
    void add_number(std::string_view name, std::optional<std::int64_t> number);
    void add_bool(std::string_view name, bool value) { add_spelt(name, value ? "true" : "false"); }
    // Already in the format's spelling.
    void add_spelt(std::string_view name, std::string_view value);

    // A list of to_word(item), which need no escapes. CSV has them in one cell, with spaces between.
    template <typename Items, typename ToWord>
    void add_words(std::string_view name, const Items& items, ToWord to_word) {
        if (!begin(name)) return;
        const std::string_view quote_mark = is_json_ ? "\"" : "";
        add_list(items, [&](const auto& item) { text_.append(quote_mark).append(to_word(item)).append(quote_mark); });
    }
    void add_moves(std::string_view name, std::span<const Move> moves);

    // For JSON alone: an object whose members fill(RowWriter&) adds, and a list of such from fill(RowWriter&, item).
    template <typename Fill>
    void add_object(std::string_view name, Fill fill) {
        if (begin(name)) nest(fill);
    }
    template <typename Items, typename Fill>
    void add_objects(std::string_view name, const Items& items, Fill fill) {
        if (!begin(name)) return;
        add_list(items, [&](const auto& item) { nest([&](RowWriter& object) { fill(object, item); }); });
    }

    // The three parts of rule_table. They are apart because a new column goes at the end of a row of CSV.
    void add_rules(const Rules& rules);
    void add_game(const Rules& rules);
    void add_house_rules(const Rules& rules);

    // JSON has no such member, and CSV an empty cell.
    void leave_out(std::string_view name);
    // The same for all that add() adds, unless they are present. CSV calls it in any case, to count the cells.
    template <typename Add>
    void add_if(bool present, Add add) {
        if (!present && is_json_) return;
        const bool were_blank = std::exchange(are_blank_, are_blank_ || !present);
        add();
        are_blank_ = were_blank;
    }

    void end(std::string_view after = "\n");

private:
    // False if no value is to follow.
    bool begin(std::string_view name);
    void add_rule(const RuleField& rule, const Rules& rules);

    template <typename Items, typename Append>
    void add_list(const Items& items, Append append) {
        if (is_json_) text_ += '[';
        bool is_first = true;
        for (const auto& item : items) {
            if (!std::exchange(is_first, false)) text_ += is_json_ ? ',' : ' ';
            append(item);
        }
        if (is_json_) text_ += ']';
    }

    template <typename Fill>
    void nest(Fill fill) {
        RowWriter object{text_, RowFormat::jsonl};
        fill(object);
        object.end("");
    }

    std::string& text_;
    bool is_json_;
    bool names_only_;
    bool are_blank_ = false;
    bool is_first_ = true;
};

}  // namespace merel
