#include "protocol/record/rows/table_shape.hpp"

#include "protocol/record/line_kind.hpp"

namespace merel {

bool is_table_rule(const InputLine& line) {
    return !line.plain.empty() && line.plain.find_first_not_of("-=+:|,; \t") == std::string::npos;
}

std::vector<Column> columns_of(const TableRow& header) {
    std::vector<Column> columns;
    columns.reserve(header.row.cells.size());
    for (const Cell& cell : header.row.cells) columns.emplace_back(cell.text);
    return columns;
}

std::size_t count_filled(const TableRow& row) {
    return count_cells(row, [](const Cell& cell) { return !cell.text.empty(); });
}

bool is_known_header(const TableRow& row) {
    if (row.row.has_content() || row.row.cells[0].text.starts_with('{')) return false;
    const auto columns = columns_of(row);
    const auto with = [&](ColumnRole role) {
        return std::count_if(columns.begin(), columns.end(), [&](const Column& column) { return column.role == role; });
    };
    const auto games = with(ColumnRole::moves) + with(ColumnRole::opening) + with(ColumnRole::move);
    const auto known = std::ssize(columns) - with(ColumnRole::unknown);
    return with(ColumnRole::position) > 0 || with(ColumnRole::side) > 1 || (games > 0 && known > 1);
}

bool has_comment_after_content(const InputLine& line) {
    const auto brace = line.plain.find('{');
    const auto start = std::min(find_remark(line.plain), line.plain.find('"') < brace ? std::string::npos : brace);
    if (start == std::string::npos) return false;
    const Cell before{std::string_view{line.plain}.substr(0, start)};
    return before.has_content();
}

bool is_row_by_itself(const TableRow& row) {
    if (row.row.has_position()) return true;
    std::vector<const Cell*> filled;
    for (const Cell& cell : row.row.cells) {
        if (cell.tokens.gold_token) return false;
        if (!cell.text.empty()) filled.push_back(&cell);
    }
    const auto first = std::find_if(filled.begin(), filled.end(), [](const Cell* cell) { return cell->holds_turns(); });
    if (first == filled.end() || filled.size() < 2) return false;
    const std::size_t with_turns = count_cells(row, [](const Cell& cell) { return cell.holds_turns(); });
    const std::size_t most_turns =
        (*std::max_element(first, filled.end(), [](auto* a, auto* b) { return a->turns < b->turns; }))->turns;
    const bool labelled = first != filled.begin() && filled[0]->words > 0;
    // A score sheet's first row, or a game with a turn in each cell.
    if (most_turns == 1) {
        const bool move_1 = first != filled.begin() && (*(first - 1))->number() == 1;
        return with_turns <= 2 ? move_1 && (*first)->tokens.tokens[0].kind == RecordToken::Kind::turn : labelled;
    }
    // A whole game in one cell, beside a label or a number.
    const auto& tokens = (*first)->tokens.tokens;
    const bool from_move_1 = count_tokens((*first)->tokens).numbers == 0 || tokens[0].number == 1 ||
                             tokens[0].kind == RecordToken::Kind::tag;
    if (with_turns > 1 || !from_move_1) return false;
    if (first == filled.begin()) return most_turns > 2 && (filled[1]->words > 0 || filled[1]->number());
    return labelled || (most_turns > 2 && !filled[0]->text.ends_with('.'));
}

bool is_commented_out(const TableRow& row, const InputLine& line, char delimiter) {
    const bool empty_cell = line.plain.starts_with(';') && delimiter == ';';
    if (!is_remark_line(line.plain) && !line.plain.starts_with(';')) return false;
    const char second = line.plain.size() > 1 ? line.plain[1] : ' ';
    if (empty_cell) return second == ' ' && !row.row.has_content();
    if (!line.plain.starts_with('#') || second == ' ' || row.row.cells[0].position) return true;
    return !row.row.has_content() && second >= 'a' && second <= 'z';
}

}  // namespace merel
