#include "protocol/record/rows/json_rows.hpp"

#include <algorithm>

#include "protocol/record/game_builder.hpp"
#include "protocol/text/words.hpp"

namespace merel {
namespace {

using JsonKind = JsonNode::Kind;
using RowSink = std::function<void(const Row&)>;

template <typename Test>
bool all_children(const JsonNode& node, Test test) {
    return std::all_of(node.children.begin(), node.children.end(), test);
}

bool is_json_scalar(const JsonNode& node) { return node.kind == JsonKind::scalar; }

std::string json_member(const JsonNode& object, std::string_view names) {
    for (const std::string_view name : split_words(names)) {
        for (const JsonNode& child : object.children) {
            if (Column{child.name}.name == name && Cell{child.text}.holds_turns()) return child.text;
        }
    }
    return {};
}

// The turn of {"move": "d6-d5"} or {"from": "d6", "to": "d5"}; else empty.
std::string json_turn(const JsonNode& object) {
    if (std::string turn = json_member(object, "move played turn notation san uci"); !turn.empty()) return turn;
    if (std::string white = json_member(object, "white"); !white.empty())
        return white + " " + json_member(object, "black");
    const std::string from = json_member(object, "from");
    const std::string to = json_member(object, "to");
    const std::string taken = json_member(object, "capture captured remove removed take");
    return to.empty() ? "" : (from.empty() ? "" : from + "-") + to + (taken.empty() ? "" : "x" + taken);
}

// A list of turns as move text. What is no turn stays as a word, to be refused in its place.
std::string json_move_text(const JsonNode& node) {
    std::string text = node.kind == JsonKind::object ? json_turn(node) : node.text;
    if (node.kind != JsonKind::array) return text.empty() ? "null" : text;
    for (const JsonNode& child : node.children) text += json_move_text(child) + " ";
    return text;
}

bool has_json_position(const JsonNode& node) {
    return find_position(node.text) || find_position(node.name) || !all_children(node, std::not_fn(has_json_position));
}

bool has_json_moves(const JsonNode& object) {
    return !all_children(object, [](const JsonNode& child) { return Column{child.name}.name != "moves"; });
}

// [["d6", "a7"], ["g1", "e3"]] is read as two such lines are: one game if it can be.
bool is_json_score_sheet(const JsonNode& array) {
    const auto is_move = [&](const JsonNode& child) {
        return child.kind == JsonKind::array && all_children(child, is_json_scalar) &&
               (child.children.size() == 2 || (child.children.size() == 1 && &child == &array.children.back())) &&
               Cell{json_move_text(child)}.turns == child.children.size();
    };
    return array.name.empty() && all_children(array, is_move) &&
           GameBuilder::can_open_game(Cell{json_move_text(array)}.tokens);
}

// Whether the array is one game, and not a list of entries.
bool is_json_game(const JsonNode& array, ColumnRole role) {
    if (array.kind != JsonKind::array || array.children.empty()) return false;
    const auto is_turn_object = [](const JsonNode& child) {
        return child.kind == JsonKind::object && !json_turn(child).empty();
    };
    const auto is_whole_game = [](const JsonNode& child) {
        const Cell cell{json_move_text(child)};
        return cell.turns > 2 && cell.tokens.tokens[0].kind == RecordToken::Kind::turn &&
               GameBuilder::can_open_game(cell.tokens);
    };
    if (array.children.size() > 1 && all_children(array, is_whole_game)) return false;
    if (role == ColumnRole::moves) return !has_json_position(array) || all_children(array, is_turn_object);
    if (is_json_score_sheet(array)) return true;
    const auto is_turn = [&](const JsonNode& child) {
        return child.kind == JsonKind::scalar ? Cell{child.text}.turns <= 1 : is_turn_object(child);
    };
    return all_children(array, is_turn) && !has_json_position(array) && Cell{json_move_text(array)}.holds_turns();
}

// The turns that `merel probe --moves` lists are choices, and no game.
bool lists_valued_turns(const JsonNode& node) {
    const auto has_no_value = [](const JsonNode& member) { return member.name != "plies_to_mill"; };
    return node.name == "moves" && !node.children.empty() && !all_children(node.children.front(), has_no_value);
}

// Members that are no cells go to `nested`.
void add_json_cells(const JsonNode& object, Row& row, std::vector<const JsonNode*>& nested) {
    const bool has_moves = has_json_moves(object);
    for (const JsonNode& child : object.children) {
        if (lists_valued_turns(child)) continue;
        Column column{child.name};
        // Elsewhere these are a count, or text.
        const bool lists_turns = column.name == "history" || column.name == "movehistory" || column.name == "plies";
        if (lists_turns && !has_moves && is_json_game(child, ColumnRole::unknown)) column.role = ColumnRole::moves;
        const ColumnRole role = column.role;
        const bool describes = (has_moves && !has_json_moves(child)) || role == ColumnRole::position ||
                               role == ColumnRole::start || role == ColumnRole::moves || column.name == "rules" ||
                               column.name == "tags" || column.name == "headers";
        const bool is_member = !find_position(child.name);
        if (is_member && child.kind == JsonKind::scalar) {
            row.cells.emplace_back(child.text, std::move(column));
        } else if (is_member && is_json_game(child, role)) {
            row.cells.emplace_back(json_move_text(child), std::move(column));
        } else if (is_member && child.kind == JsonKind::object && describes) {
            add_json_cells(child, row, nested);
        } else if (child.kind == JsonKind::object && role == ColumnRole::side && !has_json_position(child)) {
            row.cells.emplace_back(json_turn(child), std::move(column));  // one side's stones are no game
        } else {
            nested.push_back(&child);
        }
    }
}

// The node's own row, and what lies deeper.
Row json_row(const JsonNode& node, std::vector<const JsonNode*>& nested) {
    Row row{.place = {node.line}};
    if (find_position(node.name)) {
        row.cells.emplace_back(node.name);  // a map from positions to what is known of them
    } else if (node.kind == JsonKind::object) {
        add_json_cells(node, row, nested);
    } else if (node.kind == JsonKind::scalar || is_json_game(node, ColumnRole::unknown)) {
        row.cells.emplace_back(node.kind == JsonKind::scalar ? node.text : json_move_text(node), Column{"opening"});
    } else if (all_children(node, is_json_scalar) &&
               std::count_if(node.children.begin(), node.children.end(), has_json_position) == 1) {
        for (const JsonNode& child : node.children) row.cells.emplace_back(child.text);
    } else {
        for (const JsonNode& child : node.children) nested.push_back(&child);
    }
    return row;
}

// Turns that lie deeper than an entry are about that entry, as a solution is, and are no game from the start.
bool is_json_entry(const Row& row, bool inside_entry) {
    if (inside_entry) return row.has_position();
    return row.has_content() || row.find("position") != nullptr || row.find("fen") != nullptr;
}

bool holds_json_entry(const JsonNode& node, bool inside_entry) {
    std::vector<const JsonNode*> nested;
    return is_json_entry(json_row(node, nested), inside_entry) ||
           std::any_of(nested.begin(), nested.end(),
                       [&](const JsonNode* child) { return holds_json_entry(*child, inside_entry); });
}

void read_json_node(const JsonNode& node, bool inside_entry, bool required, const RowSink& read) {
    std::vector<const JsonNode*> nested;
    Row row = json_row(node, nested);
    const bool is_entry = is_json_entry(row, inside_entry);
    const auto holds = [&](const JsonNode* child) { return holds_json_entry(*child, inside_entry || is_entry); };
    const bool has_deeper = std::any_of(nested.begin(), nested.end(), holds);
    row.is_aside = inside_entry && !is_entry && row.has_content();
    if (is_entry || row.is_aside || (required && !has_deeper)) read(row);
    for (const JsonNode* const child : nested) {
        const bool is_advice = Column{child->name}.role == ColumnRole::unused;
        if (!has_deeper && (is_advice || !(inside_entry || is_entry))) continue;
        read_json_node(*child, inside_entry || is_entry, node.kind == JsonKind::array && !inside_entry, read);
    }
}

}  // namespace

void for_each_json_row(const JsonNode& value, const RowSink& read) { read_json_node(value, false, true, read); }

}  // namespace merel
