#include "protocol/notation/row_writer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "protocol/text/unicode.hpp"

namespace merel {
namespace {

bool needs_json_escape(unsigned char byte) { return byte < ' ' || byte > '~' || byte == '"' || byte == '\\'; }

std::string spelt_for_csv(std::string text) {
    const auto first = text.find_first_not_of(' ');
    if (first != std::string::npos && text.find_first_of("=+-@") == first) text.insert(0, "'");
    if (text.find_first_of(",;\"") == std::string::npos) return text;
    std::string quoted = "\"";
    for (const char c : text) quoted.append(c == '"' ? 2 : 1, c);
    return quoted + '"';
}

}  // namespace

std::string to_json_string(std::string_view text) {
    return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::optional<std::string> parse_json_string(std::string_view json) {
    if (!json.starts_with('"')) return std::nullopt;
    const auto value = nlohmann::json::parse(json, nullptr, false);
    return value.is_string() ? std::optional{value.get<std::string>()} : std::nullopt;
}

bool RowWriter::begin(std::string_view name) {
    if (!std::exchange(is_first_, false)) {
        text_ += ',';
    } else if (is_json_) {
        text_ += '{';
    }
    if (is_json_) text_.append(1, '"').append(name).append("\":");
    if (names_only_) text_ += name;
    return !names_only_ && !are_blank_;
}

void RowWriter::add_spelt(std::string_view name, std::string_view value) {
    if (begin(name)) text_ += value;
}

void RowWriter::add_word(std::string_view name, std::string_view word) {
    if (!is_json_ || word.empty()) return add_spelt(name, is_json_ ? "null" : word);
    if (begin(name)) text_.append(1, '"').append(word).append(1, '"');
}

void RowWriter::add_text(std::string_view name, std::string_view text) {
    if (!is_json_) return add_spelt(name, spelt_for_csv(printable(text)));
    if (std::ranges::none_of(text, needs_json_escape)) return add_word(name, text);
    add_spelt(name, to_json_string(text));
}

void RowWriter::add_number(std::string_view name, std::optional<std::int64_t> number) {
    if (!number) return add_word(name, "");
    const fmt::format_int digits{*number};
    add_spelt(name, {digits.data(), digits.size()});
}

void RowWriter::add_moves(std::string_view name, std::span<const Move> moves) {
    add_words(name, moves, [](Move move) { return to_text(move); });
}

void RowWriter::add_rule(const RuleField& rule, const Rules& rules) {
    if (!rule.applies_to(rules.variant)) return add_word(rule.field, "");
    if (rule.kind != RuleField::Kind::choice) return add_spelt(rule.field, rule.text(rules));
    add_word(rule.field, rule.text(rules));
}

void RowWriter::add_rules(const Rules& rules) {
    for (const RuleField& rule : common_rules) add_rule(rule, rules);
}

void RowWriter::add_game(const Rules& rules) {
    for (const RuleField& rule : game_rules) add_rule(rule, rules);
}

void RowWriter::add_house_rules(const Rules& rules) {
    for (const RuleField& rule : house_rules) rule.is_unusual(rules) ? add_rule(rule, rules) : leave_out(rule.field);
}

void RowWriter::leave_out(std::string_view name) {
    if (!is_json_) add_spelt(name, "");
}

void RowWriter::end(std::string_view after) { text_.append(!is_json_ ? "" : is_first_ ? "{}" : "}").append(after); }

}  // namespace merel
