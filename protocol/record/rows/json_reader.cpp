#include "protocol/record/rows/json_reader.hpp"

#include <fmt/format.h>

#include <utility>

#include "protocol/record/rows/json_rows.hpp"
#include "protocol/text/words.hpp"

namespace merel {
namespace {

constexpr std::string_view json_blanks = " \t\n";

std::string_view without_json_blanks(std::string_view text) {
    return text.substr(std::min(text.find_first_not_of(json_blanks), text.size()));
}

// Python's quotes count, so that such a file is refused and not skipped as comments.
bool starts_with_json_key(std::string_view text) {
    if (!text.starts_with('"') && !text.starts_with('\'')) return false;
    const auto end = text.find(text.front(), 1);
    return end != std::string_view::npos && without_json_blanks(text.substr(end + 1)).starts_with(':');
}

char last_json_sign(std::string_view text) {
    const auto last = text.find_last_not_of(json_blanks);
    return last == std::string_view::npos ? ' ' : text[last];
}

}  // namespace

bool JsonReader::starts_value(LineQueue& lines) const {
    const InputLine& line = *lines.peek();
    if (!line.plain.starts_with('{') && !line.plain.starts_with('[')) return false;
    if (one_a_line_ && line.place.number == line_ + 1 && line.plain.starts_with('{')) return true;
    std::string_view rest = without_json_blanks(std::string_view{line.plain}.substr(1));
    for (std::size_t index = 1; rest.empty() && index <= longest_title && lines.peek(index) != nullptr; ++index) {
        rest = lines.peek(index)->plain;
    }
    if (line.plain.starts_with('{')) return starts_with_json_key(rest);
    return rest.find_first_of("{[\"") == 0;
}

// Among JSON lines, a line that breaks off must not take the next with it.
bool JsonReader::was_cut_short(const InputLine& next) const {
    if (in_list_ || first_line_ != line_ || !text_.starts_with('{') || !next.text.starts_with("{\"")) return false;
    const char last = last_json_sign(text_);
    return last != '[' && last != ':' && !(last == ',' && depth_ > 1 && text_.find("},") != std::string::npos);
}

void JsonReader::read(const InputLine& line) {
    if (was_cut_short(line)) end_value();
    if (!is_in_value() && !one_a_line_) rows_.end_game();
    line_ = line.place.number;
    for (const char c : line.text) take(c);
    const bool starts_here = !text_.empty() && first_line_ == line_;
    const bool opens_block = text_.size() == 1;
    if (starts_here && (depth_ == 0 || (!in_list_ && (in_string_ || (one_a_line_ && !opens_block))))) end_value();
    in_string_ = escaped_ = false;  // no string has a line break
    if (!text_.empty() && !too_long_) text_ += '\n';
    if (!is_in_value()) entries_.expect_entry_after(line_);
}

void JsonReader::take(char c) {
    if (!in_string_ && depth_ == 0 && (c == ',' || (c == ']' && in_list_))) {
        if (!text_.empty()) end_value();
        if (c == ']') rows_.end_game();
        in_list_ = in_list_ && c != ']';
        return;
    }
    if (c == '{' && !in_list_ && text_.starts_with('[') &&
        without_json_blanks(std::string_view{text_}.substr(1)).empty()) {
        in_list_ = true;
        text_.clear();
        depth_ = 0;
    }
    if (text_.empty() && json_blanks.find(c) != std::string_view::npos) return;
    if (text_.empty()) first_line_ = line_;
    if (!too_long_) text_ += c;
    if (text_.size() > max_record_bytes && !std::exchange(too_long_, true)) {
        rows_.refuse(first_line_,
                     fmt::format("the JSON value is longer than the limit of {} bytes; make it JSON lines, or "
                                 "an array of objects",
                                 max_record_bytes));
    }

    if (in_string_) {
        const bool escaped = std::exchange(escaped_, c == '\\' && !escaped_);
        in_string_ = escaped || c != '"';
    } else if (c == '"') {
        in_string_ = true;
    } else if (text_.ends_with("NaN") || text_.ends_with("Infinity")) {
        text_.replace(text_.size() - (c == 'N' ? 3 : 8), std::string::npos, "0");  // Python writes them
    } else if (c == '{' || c == '[') {
        ++depth_;
    } else if ((c == '}' || c == ']') && --depth_ <= 0) {
        end_value();
    }
}

void JsonReader::end_value() {
    const std::string text = std::exchange(text_, {});
    depth_ = 0;
    in_string_ = false;
    one_a_line_ = !in_list_ && first_line_ == line_;
    if (std::exchange(too_long_, false)) return;
    std::size_t fault_line = 0;
    const auto tree = parse_json_tree(text, first_line_, fault_line);
    if (tree) return for_each_json_row(*tree, [&](const Row& row) { rows_.read(row); });
    const std::string extent =
        first_line_ == line_ ? "" : fmt::format("; lines {} to {} are not read", first_line_, line_);
    rows_.refuse(fault_line, tree.error().message + extent);
}

void JsonReader::finish() {
    if (!text_.empty()) {
        end_value();
    } else if (in_list_) {
        rows_.refuse(line_, "the JSON is cut short: its array is never closed with ]");
    }
    in_list_ = false;
}

}  // namespace merel
