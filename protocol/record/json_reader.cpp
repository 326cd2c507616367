#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <sstream>
#include <utility>

#include "protocol/record/json_rows.hpp"
#include "protocol/record/readers.hpp"

namespace merel {
namespace {

constexpr std::size_t max_json_depth = 64;

// The library's own trees know no lines, and either lose the order of keys or take quadratic time over them.
class JsonTreeBuilder : public nlohmann::json_sax<nlohmann::json> {
public:
    JsonTreeBuilder(const std::string& text, std::size_t first_line) : text_(text), input_(text), line_(first_line) {}

    Result<JsonNode> build() {
        if (!nlohmann::json::sax_parse(input_, this)) return Error{fault_};
        return std::move(open_.front().children.front());
    }

    // Of the last character that the parser has read.
    std::size_t line() {
        const std::size_t read = input_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in);
        for (; counted_ + 1 < read; ++counted_) line_ += text_[counted_] == '\n' ? 1 : 0;
        return line_;
    }

    bool null() override { return add({}); }
    bool boolean(bool value) override { return add(value ? "true" : "false"); }
    bool number_integer(number_integer_t value) override { return add(std::to_string(value)); }
    bool number_unsigned(number_unsigned_t value) override { return add(std::to_string(value)); }
    bool number_float(number_float_t value, const string_t&) override { return add(fmt::to_string(value)); }
    bool string(string_t& text) override { return add(std::move(text)); }
    bool binary(binary_t&) override { return false; }
    bool start_object(std::size_t) override { return open(JsonNode::Kind::object); }
    bool start_array(std::size_t) override { return open(JsonNode::Kind::array); }
    bool end_array() override { return end_object(); }

    bool end_object() override {
        open_.end()[-2].children.push_back(std::move(open_.back()));
        open_.pop_back();
        return true;
    }

    bool key(string_t& name) override {
        name_ = std::move(name);
        return true;
    }

    bool parse_error(std::size_t at, const std::string&, const nlohmann::json::exception&) override {
        constexpr std::size_t shown = 30;
        const std::string_view read = trimmed(std::string_view{text_}.substr(0, at));
        fault_ = "the JSON is faulty or cut short at " +
                 quote(join_words(split_words(read.substr(std::max(read.size(), shown) - shown))));
        return false;
    }

private:
    bool add(std::string text) {
        open_.back().children.push_back({JsonNode::Kind::scalar, line(), std::exchange(name_, {}), std::move(text)});
        return true;
    }

    bool open(JsonNode::Kind kind) {
        open_.push_back({kind, line(), std::exchange(name_, {})});
        if (open_.size() > max_json_depth + 1)
            fault_ = fmt::format("the JSON is nested deeper than the limit of {}", max_json_depth);
        return fault_.empty();
    }

    const std::string& text_;
    std::istringstream input_;
    std::size_t line_;
    std::size_t counted_ = 0;
    std::vector<JsonNode> open_{1};  // the first only holds the root
    std::string name_;
    std::string fault_;
};

// It only finds where each value ends, and leaves the parsing to the library. The objects of an outermost array count
// as values of their own, so that a long array is not held whole.
class JsonReader : public KindReader {
public:
    JsonReader(EntryQueue& entries, const StatedRules& rules) : entries_(entries), rules_(rules), rows_(entries) {}

    std::size_t read(LineQueue& lines) override {
        const InputLine& line = *lines.peek();
        if (line.fault || line.is_fence() || was_cut_short(line)) end_values();
        const bool is_between = text_.empty() && !in_list_;
        if (line.fault) entries_.refuse(line.number, line.fault->message);
        if (line.fault || (is_between && (line.is_gap || line.is_remark()))) return 1;
        if (is_between && line.starts_with_tag()) return 0;
        if (is_between && line.after_gap && line.plain.find_first_of("{[\"") != 0) {
            if (starts_text_entry(line)) return 0;
            entries_.notify_remark(line.number, line.text);
            return 1;
        }
        line_ = line.number;
        for (const char c : line.text) take(c);
        if (!text_.empty() && first_line_ == line_ && (depth_ == 0 || (!in_list_ && in_string_))) end_value();
        in_string_ = escaped_ = false;  // no string has a line break
        if (!text_.empty() && text_.size() <= max_record_bytes) text_ += '\n';
        return 1;
    }

    void finish() override {
        end_values();
        rows_.close_game();
    }

private:
    // Among JSON lines, a line that breaks off must not take the next with it.
    [[nodiscard]] bool was_cut_short(const InputLine& next) const {
        if (in_list_ || first_line_ != line_ || !text_.starts_with('{') || !next.text.starts_with('{')) return false;
        return entries_.seen_entry() || (!trimmed(text_).ends_with('[') && text_.find("},") == std::string::npos);
    }

    void take(char c) {
        if (!in_string_ && depth_ == 0 && (c == ',' || (c == ']' && in_list_)) && (in_list_ || text_.empty())) {
            if (!text_.empty()) end_value();
            if (c == ']') rows_.close_game();
            in_list_ = in_list_ && c != ']';
            return;
        }
        if (c == '{' && !in_list_ && depth_ == 1 && trimmed(text_) == "[") {
            in_list_ = true;
            text_.clear();
            depth_ = 0;
        }
        if (text_.empty() && (c == ' ' || c == '\t')) return;
        if (text_.empty()) first_line_ = line_;
        if (text_.size() == max_record_bytes) {
            entries_.refuse(
                first_line_,
                fmt::format(
                    "the JSON value is longer than the limit of {} bytes; make it JSON lines, or an array of objects",
                    max_record_bytes));
        }
        if (text_.size() <= max_record_bytes) text_ += c;

        if (in_string_) {
            in_string_ = std::exchange(escaped_, c == '\\' && !escaped_) || c != '"';
        } else if (c == '"') {
            in_string_ = true;
        } else if (c == '{' || c == '[') {
            ++depth_;
        } else if ((c == '}' || c == ']') && --depth_ <= 0) {
            end_value();
        } else if ((c == 'N' || c == 'y') && text_.size() + 2 < max_record_bytes) {
            // Python writes these, though JSON has no such numbers.
            for (const std::string_view word : {"NaN", "-Infinity", "Infinity"}) {
                if (text_.ends_with(word)) text_.insert(text_.size() - word.size(), 1, '"').push_back('"');
            }
        }
    }

    void end_value() {
        const std::string text = std::exchange(text_, {});
        depth_ = 0;
        in_string_ = false;
        if (text.size() > max_record_bytes) return;
        JsonTreeBuilder builder{text, first_line_};
        const auto tree = builder.build();
        if (tree) return static_cast<void>(read_json_rows(*tree, rows_, rules_));
        const std::string extent =
            first_line_ == line_ ? "" : fmt::format("; lines {} to {} are not read", first_line_, line_);
        rows_.close_game();
        entries_.refuse(builder.line(), tree.error().message + extent);
    }

    // Refuses what is still open.
    void end_values() {
        if (!text_.empty()) {
            end_value();
        } else if (in_list_) {
            rows_.close_game();
            entries_.refuse(line_, "the JSON is cut short: its array is never closed with ]");
        }
        in_list_ = false;
    }

    EntryQueue& entries_;
    const StatedRules& rules_;
    RowReader rows_;
    std::string text_;  // the value so far
    std::size_t first_line_ = 0;
    std::size_t line_ = 0;
    int depth_ = 0;
    bool in_string_ = false;
    bool escaped_ = false;
    bool in_list_ = false;
};

}  // namespace

std::unique_ptr<KindReader> make_json_reader(EntryQueue& entries, const StatedRules& rules) {
    return std::make_unique<JsonReader>(entries, rules);
}

bool opens_json(LineQueue& lines) {
    const std::string& line = lines.peek()->plain;
    if (!line.starts_with('{') && !line.starts_with('[')) return false;
    std::string_view rest = trimmed(std::string_view{line}.substr(1));
    if (const InputLine* const next = rest.empty() ? lines.peek_below() : nullptr) rest = next->plain;
    if (line.starts_with('[')) return rest.find_first_of("{[\"") == 0;
    // Python's quotes count, so that such a file is refused and not skipped as comments.
    const auto end = rest.find_first_of("\"'") == 0 ? rest.find(rest.front(), 1) : rest.npos;
    return end != rest.npos && trimmed(rest.substr(end + 1)).starts_with(':');
}

}  // namespace merel
