#include "protocol/record/line_queue.hpp"

#include <algorithm>
#include <utility>

#include "protocol/record/lexer.hpp"
#include "protocol/record/position_line.hpp"
#include "protocol/record/reader.hpp"
#include "protocol/text/unicode.hpp"

namespace merel {

bool InputLine::is_remark() const {
    const bool is_error_cell =
        plain.size() > 3 && plain[1] >= 'A' && plain[1] <= 'Z' && plain[2] <= 'Z' && plain.find_first_of("/!?") < 8;
    if (plain.starts_with('#')) return !is_ascii_digit(plain[1]) && !is_error_cell;
    return plain.starts_with('%') || plain.starts_with("//") || plain.starts_with("; ");
}

bool InputLine::starts_with_tag() const { return plain.starts_with('[') && lex_record_line(text).tags > 0; }

const InputLine* LineQueue::peek(std::size_t index) {
    while (lines_.size() <= index) {
        auto text = source_.next();
        if (!text) return nullptr;
        InputLine& line = lines_.emplace_back(InputLine{source_.number()});
        if (!*text) line.fault = text->error();
        if (*text) line.text = std::move(**text);
        line.plain = trimmed(plain_punctuation(line.text));
        const bool is_bare_fence = line.is_fence() && line.plain.find_first_of("0123456789") == std::string::npos;
        line.is_gap = *text && (is_bare_fence || line.plain.find_first_not_of(" \t,;\"-=+:|") == std::string::npos);
        line.after_gap = std::exchange(after_gap_, line.is_gap);
    }
    return &lines_[index];
}

const InputLine* LineQueue::peek_below() {
    constexpr std::size_t longest_gap = 5;
    std::size_t index = 1;
    while (index <= longest_gap && peek(index) != nullptr && peek(index)->is_gap) ++index;
    return peek(index);
}

// A quote is only text if it is never closed, or if it would swallow a row, as between two ditto marks.
std::string LineQueue::peek_row(std::string_view delimiters) {
    constexpr std::size_t most_lines = 1000;
    const auto has_odd_quotes = [](std::string_view text) { return std::ranges::count(text, '"') % 2 == 1; };
    const auto is_delimiter = [&](char c) { return delimiters.find(c) != delimiters.npos; };
    const auto is_row = [&](std::string_view text) {
        return std::ranges::any_of(text, is_delimiter) && find_position(text);
    };
    const std::string& first = peek()->text;
    if (!has_odd_quotes(first) || first.starts_with('|')) return first;
    const std::string_view inside = std::string_view{first}.substr(first.rfind('"') + 1);
    if (is_row(inside) || (!inside.empty() && is_delimiter(inside[0]))) return first;
    std::string row = first;
    for (std::size_t index = 1; index < most_lines && row.size() < max_record_line_bytes && peek(index) != nullptr;
         ++index) {
        const std::string& line = peek(index)->text;
        const std::size_t quote = line.find('"');
        const bool follows_ditto =
            index == 1 && inside.empty() && (line.empty() || std::ranges::any_of(line, is_delimiter));
        const bool ends_in_ditto = has_odd_quotes(line) && quote > 0 && is_delimiter(line[quote - 1]);
        if (follows_ditto || ends_in_ditto || is_row(line.substr(0, quote))) break;
        row.append("\n").append(line);
        if (has_odd_quotes(line)) return row;
    }
    return first;
}

}  // namespace merel
