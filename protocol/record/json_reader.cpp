#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <sstream>
#include <utility>

#include "protocol/record/readers.hpp"
#include "protocol/record/row_reader.hpp"

namespace merel {
namespace {

constexpr std::size_t max_json_depth = 64;

enum class JsonKind : std::uint8_t { scalar, array, object };

// A value of JSON that knows its line, and keeps its members in order.
struct JsonNode {
    JsonKind kind = JsonKind::scalar;
    std::size_t line = 0;
    std::string name;  // in its object
    std::string text;  // of a scalar; empty for null
    std::vector<JsonNode> children;
};

bool is_named_by_position(const JsonNode& node) {
    return node.name.size() > 6 && CellContent{node.name}.is_position && node.name != "startpos";
}

bool has_json_position(const JsonNode& node) {
    return is_named_by_position(node) || CellContent{node.text}.is_position ||
           std::ranges::any_of(node.children, has_json_position);
}

bool has_json_turns(const JsonNode& node) {
    return CellContent{node.text}.turns > 0 || std::ranges::any_of(node.children, has_json_turns);
}

std::string json_move_text(const JsonNode& node);

// Whether the array is one game, and not a list of entries. Under a name for turns, its elements may be whole moves.
bool is_json_game(const JsonNode& array, bool is_named) {
    if (array.kind != JsonKind::array || array.children.empty()) return false;
    const JsonNode& first = array.children[0];
    const CellContent content{json_move_text(first)};
    if (is_named)
        return !content.is_position && content.turns <= 2 && (first.kind != JsonKind::object || content.turns > 0);
    const std::size_t most_turns = first.kind == JsonKind::object ? 2 : first.kind == JsonKind::scalar ? 1 : 0;
    return content.turns > 0 && content.turns <= most_turns && !has_json_position(array);
}

bool holds_rules(const JsonNode& node) {
    return node.name == "rules" || node.name == "ruleset" || node.name == "variant";
}

// As in a table that is stored by columns, whose rules would be lost on its entries.
bool is_rule_by_column(const JsonNode& node, ColumnRole role) {
    if (node.children.empty()) return false;
    const auto is_rule = [](const JsonNode& child) { return StatedRules::is_rule(child.text); };
    if (node.name == "columns") return std::ranges::any_of(node.children, is_rule);
    return role == ColumnRole::rule &&
           (!holds_rules(node) || node.kind == JsonKind::array || is_ascii_digit(node.children[0].name[0]));
}

// The members of an object: those that are cells, and those that lie deeper.
struct JsonRow {
    std::vector<Column> columns;
    Cells cells;
    std::vector<const JsonNode*> nodes;  // of the cells
    std::vector<const JsonNode*> nested;
    std::string fault;  // of a rule that cannot be read

    void add(const JsonNode& node, Column column, std::string_view cell) {
        columns.push_back(std::move(column));
        cells.emplace_back(trimmed(cell));
        nodes.push_back(&node);
    }

    void add_members(const JsonNode& object) {
        const auto is_moves = [](const JsonNode& child) { return child.name == "moves"; };
        const bool has_moves = std::ranges::any_of(object.children, is_moves);
        std::vector<Column> names;
        names.reserve(object.children.size());
        for (const JsonNode& child : object.children) names.emplace_back(child.name);
        const bool is_own = are_own_columns(names);
        for (const JsonNode& child : object.children) {
            Column& column = names[&child - object.children.data()];
            const bool in_rules = holds_rules(object);
            if (in_rules && (column.name == "name" || column.name == "id")) column = Column{"variant"};
            const ColumnRole role = column.role;
            const bool describes = role == ColumnRole::position || role == ColumnRole::start ||
                                   role == ColumnRole::moves || role == ColumnRole::rule || column.name == "tags" ||
                                   column.name == "headers" || column.name.ends_with("settings") ||
                                   (has_moves && std::ranges::none_of(child.children, is_moves));
            if (is_rule_by_column(child, role)) {
                fault =
                    "the rule under " + quote(child.name) + " is not one value; give each entry an object of its own";
            } else if (in_rules && role == ColumnRole::unknown && fault.empty()) {
                fault = "Merel does not know the rule " + quote(child.name);
            }
            const bool is_key = role == ColumnRole::unknown && !is_own && is_named_by_position(child);
            // One side's stones are no game.
            const bool is_skipped = is_own || role == ColumnRole::white || role == ColumnRole::black;
            if (!is_key && child.kind == JsonKind::scalar) {
                add(child, std::move(column), child.text);
            } else if (!is_key && !is_own && is_json_game(child, role == ColumnRole::moves)) {
                add(child, std::move(column), json_move_text(child));
            } else if (!is_key && child.kind == JsonKind::object && describes) {
                add_members(child);
            } else if (!is_skipped &&
                       (has_json_position(child) || (role != ColumnRole::unused && has_json_turns(child)))) {
                nested.push_back(&child);
            }
        }
    }
};

// A list of turns as move text. What is no turn stays as a word, to be refused in its place.
std::string json_move_text(const JsonNode& node) {
    constexpr std::size_t longest_turn = 20;  // in bytes, and shorter than a position
    std::string text = node.text;
    JsonRow members;
    for (const JsonNode& child : node.children) {
        if (node.kind == JsonKind::array) text.append(json_move_text(child)).push_back(' ');
        if (node.kind != JsonKind::object || child.text.size() > longest_turn) continue;
        // In a turn, a "position" is a point.
        Column column{child.name};
        if (column.role == ColumnRole::position) column.role = ColumnRole::to;
        members.add(child, std::move(column), child.text);
    }
    if (node.kind == JsonKind::object) members.add(node, Column{"black"}, "");  // the last move may have no reply
    if (const Layout layout{members.columns, members.cells}; layout.is_sheet) text = Row{layout, members.cells}.turns();
    return text.empty() ? "null" : text;
}

JsonRow json_row(const JsonNode& node) {
    JsonRow row;
    if (is_named_by_position(node)) {
        row.add(node, Column{"position"}, node.name);  // a map from positions to what is known of them
    } else if (node.kind == JsonKind::object) {
        row.add_members(node);
    } else if (node.kind == JsonKind::scalar || is_json_game(node, false)) {
        row.add(node, Column{"record"}, node.kind == JsonKind::scalar ? node.text : json_move_text(node));
    } else {
        // A position may have a label or an answer beside it.
        const bool is_row = node.name.empty() && std::ranges::count_if(node.children, has_json_position) == 1;
        for (const JsonNode& child : node.children) {
            if (!is_row || child.kind != JsonKind::scalar || has_json_position(child)) row.nested.push_back(&child);
        }
    }
    return row;
}

// Reads each entry of the value, however deep, as a row. False if it has none.
bool read_json_rows(const JsonNode& value, RowReader& rows, StatedRules rules, bool is_required = true) {
    JsonRow members = json_row(value);
    const Layout layout{std::move(members.columns), members.cells};
    const Row row{layout, members.cells, value.line};
    if (!members.fault.empty()) rules.refuse(value.line, members.fault);
    const auto events =
        std::ranges::find_if_not(members.nested, [](const JsonNode* child) { return has_json_position(*child); });
    const bool has_position = layout.position != no_column;
    const auto entries = layout.all(has_position ? layout.columns[layout.position].role : ColumnRole::opening);
    bool is_map = false;  // from names to positions or to games
    if (has_position && layout.turns.empty() && !layout.has(ColumnRole::position) && events != members.nested.end()) {
        // A position under another name could be where they start or where they end.
        rules.refuse(value.line,
                     "the turns under " + quote((*events)->name) +
                         R"( are in a form that Merel does not read; list them under 'moves', as in ["d6", "f4"])");
    } else if (entries.size() > 1 && !layout.has(ColumnRole::moves)) {
        for (const std::size_t index : entries) members.nested.push_back(members.nodes[index]);
        is_map = true;
    }
    const bool is_entry = !is_map && rows.read(row, rules);

    // Its rules also hold for the entries inside it. Turns inside an entry are about that entry, as a solution is.
    for (const std::size_t index : layout.all(ColumnRole::rule))
        rules.state(layout.columns[index].name, row[index], value.line);
    const bool is_array = value.kind == JsonKind::array;
    bool has_entry = is_entry || (is_array && !members.nested.empty());
    for (const JsonNode* const child : members.nested) {
        if (!is_entry || has_json_position(*child)) {
            has_entry = read_json_rows(*child, rows, rules, is_array) || has_entry;
        } else if (!rules.fault()) {
            rows.note_unread(child->name, child->line);
        }
    }
    if (is_array && !members.nested.empty()) rows.close_game();
    if (!has_entry && is_required) rows.refuse(row);
    return has_entry;
}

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
    bool start_object(std::size_t) override { return open(JsonKind::object); }
    bool start_array(std::size_t) override { return open(JsonKind::array); }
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
                 quote(join_words(split_words(read.substr(std::max(read.size(), shown) - shown)))) +
                 "; it needs double quotes, commas only between items, and every bracket closed";
        return false;
    }

private:
    bool add(std::string text) {
        open_.back().children.push_back({JsonKind::scalar, line(), std::exchange(name_, {}), std::move(text)});
        return true;
    }

    bool open(JsonKind kind) {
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
        if (is_between && (line.after_gap || first_line_ == 0) && line.plain.find_first_of("{[\"") != 0) {
            if (CellContent{line.text}.is_entry()) return 0;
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
        return entries_.seen_entry || (!trimmed(text_).ends_with('[') && text_.find("},") == std::string::npos);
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
            entries_.refuse(first_line_, fmt::format("the JSON value is longer than the limit of {} bytes; make it "
                                                     "JSON lines, or an array of objects",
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
