#include "protocol/record/rows/table_row.hpp"

#include <algorithm>
#include <boost/tokenizer.hpp>
#include <numeric>

#include "protocol/notation/foreign_position.hpp"
#include "protocol/record/reader.hpp"

namespace merel {
namespace {

constexpr std::size_t most_row_lines = 1000;
constexpr std::size_t most_columns = 16'384;  // as in a spreadsheet

struct SplitText {
    std::vector<std::string> cells;
    bool open = false;   // the last cell's quote is not closed
    bool stray = false;  // a quote that opened a cell did not close it
};

bool is_ditto_mark(std::string_view cell) { return text_of(split_words(cell)) == "\""; }

bool has_open_quote(std::string_view cell) {
    const auto start = cell.find_first_not_of(' ');
    return start != std::string_view::npos && cell[start] == '"' && std::count(cell.begin(), cell.end(), '"') % 2 == 1;
}

// Markdown's \| and the comma of Sanmill's (1,7) part nothing.
bool is_cut_short(std::string_view cell, char delimiter, std::string_view next) {
    if (delimiter == '|') return cell.ends_with('\\');
    return delimiter == ',' && cell.size() >= 2 && cell[cell.size() - 2] == '(' && cell.back() >= '0' &&
           cell.back() <= '9' && next.find(')') <= 2;
}

// False if the cell is not wholly in quotes.
bool unquote_cell(std::string& cell) {
    const std::string_view text = text_of(split_words(cell));
    if (text.size() < 2 || text.front() != '"' || text.back() != '"') return false;
    std::string inner;
    for (std::size_t at = 1; at + 1 < text.size(); at += text.substr(at).starts_with("\"\"") ? 2 : 1) inner += text[at];
    cell = std::move(inner);
    return true;
}

// Boost's escaped_list_separator takes a quote anywhere for an opening one, and loses doubled quotes. So the pieces of
// a quoted cell are joined here.
SplitText split_table_text(const std::string& text, char delimiter, bool with_quotes = true) {
    const std::string delimiters(1, delimiter);
    const boost::tokenizer<boost::char_separator<char>> pieces{
        text, boost::char_separator<char>{delimiters.c_str(), "", boost::keep_empty_tokens}};
    SplitText split;
    for (const std::string& piece : pieces) {
        if (split.open) {
            split.cells.back() += delimiter + piece;
            split.open = std::count(piece.begin(), piece.end(), '"') % 2 == 0;
        } else if (!split.cells.empty() && is_cut_short(split.cells.back(), delimiter, piece)) {
            if (delimiter == '|') split.cells.back().pop_back();
            split.cells.back() += delimiter + piece;
        } else {
            split.cells.push_back(piece);
            split.open = with_quotes && has_open_quote(piece);
        }
    }
    for (std::string& cell : split.cells) {
        if (!unquote_cell(cell) && cell.find('\n') != std::string::npos) split.stray = true;
    }
    return split;
}

// One line, in which a quote that is not closed is only text.
std::vector<std::string> split_table_line(const std::string& text, char delimiter) {
    SplitText split = split_table_text(text, delimiter);
    if (!split.open) return std::move(split.cells);
    const auto rest = split_table_text(split.cells.back(), delimiter, false).cells;
    split.cells.pop_back();
    split.cells.insert(split.cells.end(), rest.begin(), rest.end());
    return std::move(split.cells);
}

// Whether the quote that opens in column `open` of a row would swallow an entry, as between two ditto marks: the later
// line is a row like it, and one of the two has its position or turns inside the quotes.
bool swallows_entry(const std::vector<std::string>& row, std::size_t open, const std::vector<std::string>& later) {
    if (row.size() != later.size() || row.size() > most_columns || Cell{row[open]}.has_content()) return false;
    const auto closes = [](const std::string& cell) { return std::count(cell.begin(), cell.end(), '"') % 2 == 1; };
    const std::size_t close = std::find_if(later.begin(), later.end(), closes) - later.begin();
    const bool are_dittos = is_ditto_mark(row[open]) && close < later.size() && is_ditto_mark(later[close]);
    for (std::size_t index = 0; index < row.size(); ++index) {
        const Cell below{later[index]};
        if (are_dittos && below.has_content()) return true;
        if (index <= open && index >= close) continue;
        const Cell above{row[index]};
        if (above.position ? below.position.has_value() : above.holds_turns() && below.holds_turns()) return true;
    }
    return false;
}

// Adds lines until the quotes are closed. If they never are, they were only text. Markdown has no quotes.
std::vector<std::string> split_table_lines(LineQueue& lines, std::size_t index, char delimiter, bool in_table,
                                           std::size_t& count) {
    std::string text = lines.peek(index)->text;
    SplitText split = split_table_text(text, delimiter, delimiter != '|' || !lines.peek(index)->plain.starts_with('|'));
    count = 1;
    if (!split.open) return std::move(split.cells);
    const std::size_t open = split.cells.size() - 1;
    auto alone = split_table_line(text, delimiter);
    for (bool go_on = in_table || open > 0; go_on && split.open; ++count) {
        const InputLine* const line = lines.peek(index + count);
        go_on = line != nullptr && !line->fault && count < most_row_lines && text.size() < max_record_line_bytes &&
                !swallows_entry(alone, open, split_table_line(line->text, delimiter));
        // A ditto mark in a table's last row must not reach into the next table.
        const bool ends_table = go_on && count == 1 && line->is_gap() && line->text.find('"') == std::string::npos;
        if (!go_on || (ends_table && is_ditto_mark(alone[open]))) break;
        text += '\n' + line->text;
        if (std::count(line->text.begin(), line->text.end(), '"') % 2 == 1) split = split_table_text(text, delimiter);
    }
    if (!split.open && !split.stray) return std::move(split.cells);
    count = 1;
    return alone;
}

// The cell that `texts` start with. If that is the start of a position, the rest of it is taken from the next ones.
std::pair<Cell, std::size_t> take_table_cell(std::span<const std::string> texts, char delimiter) {
    constexpr std::size_t malom_fields = 38;
    const auto joined = [&](std::size_t count, char between) {
        std::string text = texts[0];
        for (const std::string& more : texts.first(std::min(count, texts.size())).subspan(1)) text += between + more;
        return text;
    };
    if (delimiter == ',' && texts.size() >= malom_fields && texts[malom_fields - 1].starts_with("malom2")) {
        return {Cell{joined(malom_fields, ',')}, malom_fields};
    }
    Cell cell{is_ditto_mark(texts[0]) ? "" : texts[0]};  // a ditto mark says nothing new
    if (!cell.position || cell.position->is_sound()) return {std::move(cell), 1};
    // A position that lacks its last field must not take a number from the next column.
    const std::string& start = cell.position->text;
    if (start.find(' ') != std::string::npos && recognise_position(start) != PositionFormat::mfen)
        return {std::move(cell), 1};
    for (const char between : {delimiter, '\t'}) {
        const auto whole = find_position(joined(point_count, between));
        if (!whole || !whole->is_sound()) continue;
        const std::size_t count = 1 + std::count(whole->text.begin(), whole->text.end(), between);
        return {Cell{joined(count, between)}, count};
    }
    return {std::move(cell), 1};
}

}  // namespace

std::size_t TableRow::written_width() const { return std::accumulate(spans.begin(), spans.end(), std::size_t{0}); }

std::optional<TableRow> peek_table_row(LineQueue& lines, std::size_t index, char delimiter, bool in_table) {
    const InputLine* const line = lines.peek(index);
    if (line == nullptr ||
        (line->text.find(delimiter) == std::string::npos && !(in_table && has_open_quote(line->text)))) {
        return std::nullopt;
    }
    TableRow table_row{.row = {.place = line->place}};
    const auto cells = split_table_lines(lines, index, delimiter, in_table, table_row.lines);
    if (cells.size() > most_columns) return std::nullopt;
    for (std::span texts{cells}; !texts.empty();) {
        auto [cell, span] = take_table_cell(texts, delimiter);
        table_row.row.cells.push_back(std::move(cell));
        table_row.spans.push_back(span);
        texts = texts.subspan(std::min(span, texts.size()));
    }
    if (table_row.written_width() < 2 || (table_row.width() < 2 && !in_table)) return std::nullopt;
    return table_row;
}

}  // namespace merel
