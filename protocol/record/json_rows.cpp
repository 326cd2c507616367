#include "protocol/record/json_rows.hpp"

#include <algorithm>

namespace merel {
namespace {

using JsonKind = JsonNode::Kind;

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

// The members of an object: those that are cells, and those that lie deeper.
struct JsonRow {
    std::vector<Column> columns;
    Cells cells;
    std::vector<const JsonNode*> nodes;  // of the cells
    std::vector<const JsonNode*> nested;
    std::string other_rule;  // a member of "rules" that is none of Merel's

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
            const bool in_rules = object.name == "rules" || object.name == "ruleset";
            if (in_rules && (column.name == "name" || column.name == "id")) column = Column{"variant"};
            const ColumnRole role = column.role;
            const bool describes = role == ColumnRole::position || role == ColumnRole::start ||
                                   role == ColumnRole::moves || role == ColumnRole::rule || column.name == "tags" ||
                                   column.name == "headers" || column.name.ends_with("settings") ||
                                   (has_moves && std::ranges::none_of(child.children, is_moves));
            if (in_rules && role == ColumnRole::unknown) other_rule = child.name;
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
    if (const Layout layout = node.kind == JsonKind::object ? Layout{members.columns, members.cells} : Layout{};
        layout.shape == Layout::Shape::sheet) {
        for (const std::size_t index : layout.turns)
            text.append(Row{layout, members.cells}.turns(index)).push_back(' ');
    }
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

}  // namespace

bool read_json_rows(const JsonNode& value, RowReader& rows, StatedRules rules, bool is_required) {
    JsonRow members = json_row(value);
    Layout layout{std::move(members.columns), members.cells};
    const Row row{layout, members.cells, value.line};
    if (!members.other_rule.empty())
        rules.refuse(value.line, "Merel does not know the rule " + quote(members.other_rule));
    const auto events =
        std::ranges::find_if_not(members.nested, [](const JsonNode* child) { return has_json_position(*child); });
    const auto& entries = layout[layout.position ? layout.columns[*layout.position].role : ColumnRole::opening];
    if (layout.position && layout.turns.empty() && !layout.has(ColumnRole::position) &&
        events != members.nested.end()) {
        // A position under another name could be where they start or where they end.
        rules.refuse(value.line,
                     "the turns under " + quote((*events)->name) +
                         R"( are in a form that Merel does not read; list them under 'moves', as in ["d6", "f4"])");
    } else if (entries.size() > 1 && !layout.has(ColumnRole::moves)) {
        // A map from names to positions or to games.
        for (const std::size_t index : entries) members.nested.push_back(members.nodes[index]);
        layout.shape = Layout::Shape::none;
    }
    const bool is_entry = rows.read(row, rules);

    // Its rules also hold for the entries inside it. Turns inside an entry are about that entry, as a solution is.
    for (const std::size_t index : layout[ColumnRole::rule])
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

}  // namespace merel
