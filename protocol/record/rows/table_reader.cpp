#include "protocol/record/rows/table_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "protocol/record/line_kind.hpp"
#include "protocol/record/rows/table_shape.hpp"

namespace merel {
namespace {

// Commas come last, because the cells of other tables often have them.
constexpr std::string_view table_delimiters = "\t|;,";

bool has_role(const std::vector<Column>& columns, ColumnRole role) {
    return std::any_of(columns.begin(), columns.end(), [&](const Column& column) { return column.role == role; });
}

bool has_numbered_turns(const Cell& cell) { return cell.holds_turns() && count_tokens(cell.tokens).numbers > 0; }

bool has_position_in_its_column(const TableRow& row, const std::vector<Column>& columns) {
    for (std::size_t index = 0; index < std::min(row.width(), columns.size()); ++index) {
        const ColumnRole role = columns[index].role;
        const bool fits = role == ColumnRole::position || role == ColumnRole::start || role == ColumnRole::unknown;
        const auto& position = row.row.cells[index].position;
        if (fits && position && position->moves.empty()) return true;
    }
    return false;
}

// The next row after a header.
std::optional<TableRow> peek_first_row(LineQueue& lines, const TableRow& header, char delimiter) {
    std::size_t index = header.lines;
    while (index < header.lines + longest_title && lines.peek(index) != nullptr &&
           (lines.peek(index)->is_gap() || is_table_rule(*lines.peek(index)))) {
        ++index;
    }
    auto row = peek_table_row(lines, index, delimiter, true);
    // A GoldToken page has rows too, but also a head and a foot.
    if (row && count_cells(*row, [](const Cell& cell) { return cell.tokens.gold_token; }) > 0) row.reset();
    return row;
}

}  // namespace

std::size_t TableReader::read_own_row(LineQueue& lines) {
    if (columns_.size() < 2 || columns_[0].name != "file" || columns_[1].name != "line") return 0;
    auto row = peek_table_row(lines, 0, delimiter_, true);
    return row && row->width() == width_ && row->row.cells[1].number() ? read_row(std::move(*row)) : 0;
}

std::size_t TableReader::read(LineQueue& lines, bool in_pgn) {
    const InputLine& line = *lines.peek();
    if (line.plain.starts_with('[') && count_tokens(lex_record_line(line.text)).tags > 0) return 0;
    const bool right_under = line.place.number == next_line_;
    if (right_under && is_table_rule(line)) {
        ++next_line_;
        return 1;
    }
    const std::size_t count = delimiter_ != 0 && (right_under || !in_pgn) ? continue_table(lines) : 0;
    return count > 0 ? count : start_table(lines, in_pgn);
}

// Whether a line that may be anything has the shape of this table's rows.
bool TableReader::fits(const TableRow& row) const {
    const auto& cells = row.row.cells;
    const auto first = std::find_if(cells.begin(), cells.end(), [](const Cell& cell) { return !cell.text.empty(); });
    const std::size_t with_turns = count_cells(row, [](const Cell& cell) { return cell.turns > 0; });
    const bool in_sheet = rows_.in_score_sheet();
    if (in_sheet && first != cells.end() && first->number() > 1 && with_turns > 0 && with_turns <= 3) return true;
    if (!row.has_width(width_)) return false;
    if (!has_header()) return is_row_by_itself(row);
    if (row.row.has_position()) return has_position_in_its_column(row, columns_);
    const bool move_text = count_cells(row, has_numbered_turns) > 0;
    if (in_sheet) return with_turns > 0 && !move_text;
    return with_turns == 1 && (!move_text || has_role(columns_, ColumnRole::moves));
}

// A table goes on after empty rows, remarks and bad lines, for as long as its rows fit.
bool TableReader::belongs(const TableRow& row, LineQueue& lines) const {
    const InputLine& line = *lines.peek();
    const bool right_under = line.place.number == next_line_;
    const bool in_sheet = rows_.in_score_sheet();
    if (line.plain.starts_with('{') && !row.row.has_content()) return false;
    if (has_header() && right_under) {
        const bool list_of_turns = has_numbered_turns(row.row.cells[0]) && !row.row.has_position();
        return !list_of_turns || columns_[0].role == ColumnRole::side ||
               (!in_sheet && !has_role(columns_, ColumnRole::position));
    }
    if (!has_header() && has_comment_after_content(line)) return false;
    if (fits(row)) return true;
    if (!row.has_width(width_) || in_sheet) return false;
    const std::size_t with_turns = count_cells(row, [](const Cell& cell) { return cell.turns > 0; });
    if (right_under) return with_turns == 0 || (with_turns == 1 && count_filled(row) > 1);
    // After a gap, words are a damaged row only if more rows follow.
    if (!has_header() || row.row.has_content() || count_filled(row) < 2) return false;
    const auto next = peek_first_row(lines, row, delimiter_);
    return next && fits(*next);
}

std::size_t TableReader::continue_table(LineQueue& lines) {
    const InputLine& line = *lines.peek();
    auto row = peek_table_row(lines, 0, delimiter_, has_header() || line.place.number == next_line_);
    if (!row && has_header() && line.place.number == next_line_ && columns_[0].role == ColumnRole::moves) {
        row = TableRow{.row = {line.place, {Cell{line.text}}}, .spans = {1}};  // its other cells are left out
    }
    if (row && is_commented_out(*row, line, delimiter_)) {
        // Its first cell may have been meant as a label.
        if (has_header() && row->row.has_content() && fits(*row)) {
            entries_.notify(Notice{line.place.number, "the row starts like a remark, and is left out"});
        }
        return 0;
    }
    if (!row || is_known_header(*row) || !belongs(*row, lines)) return 0;
    if (!row->row.has_content() && has_header()) {
        const auto names = columns_of(*row);
        const auto same = [](const Column& a, const Column& b) { return a.name == b.name; };
        if (std::equal(names.begin(), names.end(), columns_.begin(), columns_.end(), same)) return advance(*row);
    }
    return read_row(std::move(*row));
}

// Names in any language: a row of words above a row of the same width with an entry and something else.
bool TableReader::is_unknown_header(const TableRow& row, LineQueue& lines, char delimiter) const {
    const InputLine& line = *lines.peek();
    if (row.row.has_content() || count_filled(row) < 2 || is_remark_line(line.plain) || line.plain.starts_with("; ") ||
        entries_.expects_entry_at(line.place.number) ||
        count_cells(row, [](const Cell& cell) { return cell.words > 0; }) == 0 ||
        line.plain.find('{') != std::string::npos || row.row.cells[0].number()) {
        return false;
    }
    const auto next = peek_first_row(lines, row, delimiter);
    if (!next || !next->has_width(row.width()) || !next->row.has_content()) return false;
    const std::size_t with_turns = count_cells(*next, [](const Cell& cell) { return cell.holds_turns(); });
    return with_turns < count_filled(*next) ||
           count_cells(*next, [](const Cell& cell) { return cell.turns == 1; }) == with_turns;
}

std::size_t TableReader::start_table(LineQueue& lines, bool in_pgn) {
    const InputLine& line = *lines.peek();
    std::vector<std::pair<char, TableRow>> splits;
    for (const char delimiter : table_delimiters) {
        if (auto row = peek_table_row(lines, 0, delimiter, false)) splits.emplace_back(delimiter, std::move(*row));
    }
    // The right delimiter leaves a position alone in its cell.
    std::stable_partition(splits.begin(), splits.end(), [](const auto& split) {
        return count_cells(split.second,
                           [](const Cell& cell) { return cell.position && cell.position->text == cell.text; }) > 0;
    });
    for (const auto& [delimiter, row] : splits) {
        if (!is_known_header(row)) continue;
        if (peek_first_row(lines, row, delimiter) || lines.peek(row.lines) == nullptr)
            return open(row, delimiter, true);
    }
    if (in_pgn || splits.empty() || has_comment_after_content(line)) return 0;
    for (auto& [delimiter, row] : splits) {
        if (is_unknown_header(row, lines, delimiter)) {
            entries_.add_prose(line.place.number, line.text, Prose::Kind::remark);
            return open(row, delimiter, true);
        }
        if (!is_row_by_itself(row) || is_commented_out(row, line, delimiter)) continue;
        if (delimiter == ';' && row.row.cells[0].text.empty() && count_filled(row) == 1) {
            // A remark, unless a row follows.
            const auto next = peek_table_row(lines, row.lines, delimiter, false);
            if (line.plain.starts_with("; ") || !next || next->width() != row.width() || count_filled(*next) < 2)
                continue;
        }
        // A semicolon after turns opens a comment.
        if (delimiter == ';' && row.row.cells[0].turns > 1 && !row.row.has_position()) continue;
        open(row, delimiter, false);
        return read_row(std::move(row));
    }
    return 0;
}

std::size_t TableReader::open(const TableRow& row, char delimiter, bool is_header) {
    delimiter_ = delimiter;
    width_ = row.width();
    columns_ = is_header ? columns_of(row) : std::vector<Column>{};
    rows_.start_table();
    if (is_header) entries_.excuse_prose();
    return advance(row);
}

std::size_t TableReader::advance(const TableRow& row) {
    next_line_ = row.row.place.number + row.lines;
    return row.lines;
}

std::size_t TableReader::read_row(TableRow row) {
    auto& cells = row.row.cells;
    row.row.has_header = has_header();
    row.row.ragged = has_header() && !row.has_width(width_);
    const bool spread = row.written_width() == width_;
    bool surplus = false;
    for (std::size_t index = 0, column = 0; index < cells.size(); column += spread ? row.spans[index] : 1, ++index) {
        if (column < columns_.size()) cells[index].column = columns_[column];
        surplus = surplus || (column >= columns_.size() && !cells[index].text.empty());
    }
    // A delimiter in a cell would cut a game short, or move it to a column that is not read.
    const auto for_games = [](const Column& column) {
        return (column.role == ColumnRole::moves && column.name != "game") || column.role == ColumnRole::opening;
    };
    const auto stray_turns = [&](const Cell& cell) { return cell.holds_turns() && !for_games(cell.column); };
    if (surplus && std::any_of(columns_.begin(), columns_.end(), for_games) && count_cells(row, stray_turns) > 0) {
        rows_.refuse(
            row.row.place.number,
            fmt::format("the row has {} cells and the header {}; put a cell that contains the delimiter in quotes",
                        row.width(), width_));
    } else {
        rows_.read(row.row);
    }
    return advance(row);
}

}  // namespace merel
