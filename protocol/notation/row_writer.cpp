#include "protocol/notation/row_writer.hpp"

#include <fmt/format.h>

#include <utility>

#include "protocol/notation/rule_table.hpp"

namespace merel {

bool RowWriter::begin(std::string_view name) {
    if (!std::exchange(is_first_, false)) {
        text_ += ',';
    } else if (is_json_) {
        text_ += '{';
    }
    if (is_json_) text_.append(1, '"').append(name).append("\":");
    if (names_only_) text_ += name;
    return !names_only_;
}

void RowWriter::add_spelt(std::string_view name, std::string_view value) {
    if (begin(name)) text_ += value;
}

void RowWriter::add_word(std::string_view name, std::string_view word) {
    if (!is_json_ || word.empty()) return add_spelt(name, is_json_ ? "null" : word);
    if (begin(name)) text_.append(1, '"').append(word).append(1, '"');
}

void RowWriter::add_number(std::string_view name, std::optional<std::uint64_t> number) {
    if (!number) return add_word(name, "");
    const fmt::format_int digits{*number};
    add_spelt(name, {digits.data(), digits.size()});
}

void RowWriter::add_rules(const Rules& rules) {
    add_spelt("flying", rules.flying ? "true" : "false");
    add_number("no_mill_limit", rules.no_mill_limit);
    add_spelt("count_placements", rules.count_placements ? "true" : "false");
}

void RowWriter::add_game(const Rules& rules) {
    add_word("variant", variant_rule.text(rules));
    add_word("full_board", can_fill_board(rules.variant) ? full_board_rule.text(rules) : "");
}

void RowWriter::leave_out(std::string_view name) {
    if (!is_json_) add_spelt(name, "");
}

void RowWriter::end(std::string_view after) { text_.append(is_json_ ? "}" : "").append(after); }

}  // namespace merel
