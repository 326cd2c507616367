#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>

#include "protocol/record/game_splitter.hpp"
#include "protocol/record/readers.hpp"
#include "protocol/record/row_reader.hpp"
#include "protocol/record/tags.hpp"

namespace merel {
namespace {

// The end of a cell that is wholly in quotes; else npos. Two quotes are one of the cell's own.
std::size_t end_of_quoted(std::string_view text, std::size_t at, char delimiter) {
    at = text.find_first_not_of(' ', at);
    if (at == text.npos || text[at] != '"') return text.npos;
    while ((at = text.find('"', at + 1)) != text.npos && text.substr(at).starts_with("\"\"")) ++at;
    if (at == text.npos) return at;
    at = std::min(text.find_first_not_of(' ', at + 1), text.size());
    return at == text.size() || text[at] == delimiter ? at : text.npos;
}

// Without their quotes and the blanks around them. Markdown has no quotes, and \| for a bar.
Cells split_cells(std::string_view text, char delimiter) {
    Cells cells;
    for (std::size_t at = 0, end = 0; at <= text.size(); at = end + 1) {
        end = text.starts_with('|') ? text.npos : end_of_quoted(text, at, delimiter);
        const bool is_quoted = end != text.npos;
        if (!is_quoted) end = std::min(text.find(delimiter, at), text.size());
        while (delimiter == '|' && end > at && end < text.size() && text[end - 1] == '\\')
            end = std::min(text.find('|', end + 1), text.size());
        std::string cell{trimmed(text.substr(at, end - at))};
        if (is_quoted) cell = boost::replace_all_copy(cell.substr(1, cell.size() - 2), "\"\"", "\"");
        if (delimiter == '|') boost::replace_all(cell, "\\|", "|");
        cells.emplace_back(cell == "\"" ? "" : trimmed(cell));  // a ditto mark says nothing new
    }
    return cells;
}

bool is_header(const Cells& cells, bool any_names) {
    constexpr std::size_t most_columns = 16'384;  // as in a spreadsheet
    if (cells.size() > most_columns) return false;
    std::size_t known = 0;
    for (const std::string& cell : cells) {
        const Column column{cell};
        const ColumnRole role = column.role;
        // "b2" may follow w1, b1 and w2.
        const bool is_name = role != ColumnRole::unknown && (known > 1 || !parse_point(cell));
        if (!is_name && CellContent{cell}.is_entry()) return false;
        const bool is_enough = role == ColumnRole::position || role == ColumnRole::moves || role == ColumnRole::move ||
                               role == ColumnRole::rule;
        known += is_enough ? 2 : role == ColumnRole::unknown || is_ascii_digit(column.name[0]) ? 0 : 1;
    }
    return cells.size() > 1 && (known > 1 || any_names);
}

bool is_sound_position(std::string_view text) {
    return std::ranges::any_of(all_variants,
                               [&](Variant variant) { return static_cast<bool>(parse_start(text, variant)); });
}

bool holds_entry(const std::string& cell) { return CellContent{cell}.is_entry(); }

class TableReader : public KindReader {
public:
    TableReader(EntryQueue& entries, const StatedRules& rules)
        : entries_(entries), rules_(rules), rows_(entries), games_(entries, rules_, std::nullopt) {}

    std::size_t read(LineQueue& lines) override {
        const InputLine& line = *lines.peek();
        if (line.fault) entries_.refuse(line.number, line.fault->message);
        if (line.fault || line.is_gap) return 1;
        const std::string text = lines.peek_row({&delimiter_, 1});
        Cells cells = split_cells(text, delimiter_);
        const bool has_width = cells.size() == columns_.size();
        // In Merel's own rows the first cell is a file's name, which may look like anything.
        if (!has_width || columns_[0].name != "file" || !CellContent{cells[1]}.number) {
            // A header may come again, or a better one after a title that looked like one.
            const bool may_be_header = !has_entry_ || line.after_gap || Column{cells[0]}.name == columns_[0].name;
            if (may_be_header && read_header(lines)) return 1;
            if (line.starts_with_tag() || opens_json(lines)) return 0;
            if (is_remark(cells, line)) return 1;
        }
        read_row(std::move(cells), line);
        return std::ranges::count(text, '\n') + 1;
    }

    void finish() override {
        rows_.close_game();
        games_.close_game();
    }

private:
    bool read_header(LineQueue& lines) {
        auto delimiter = find_header(lines, false);
        if (!delimiter && columns_.empty()) delimiter = find_header(lines, true);
        if (!delimiter) return false;
        finish();
        // "Variant,twelve" above the header looks like one too.
        const bool was_setting = !has_entry_ && columns_.size() > 1 && columns_[1].role == ColumnRole::unknown &&
                                 rules_.state(columns_[0].heading, columns_[1].heading, lines.peek()->number);
        if (!has_entry_ && !columns_.empty() && !was_setting)
            entries_.notify(lines.peek()->number, "this is taken as the header, and not the line above");
        delimiter_ = *delimiter;
        const Cells names = split_cells(lines.peek()->text, delimiter_);
        columns_ = {names.begin(), names.end()};
        has_entry_ = false;
        return true;
    }

    // Also a row of totals, or words that stand apart from the rows.
    bool is_remark(const Cells& cells, const InputLine& line) {
        const bool has_width = cells.size() == columns_.size();
        if (line.is_remark() && !(has_width && line.plain[0] == delimiter_)) {
            if (has_width) entries_.notify(line.number, "the row starts like a remark, and is left out");
            return true;
        }
        const std::string word = to_lower(first_word(cells[0]));
        const bool is_total = word == "total" || word == "sum" || word == "average";
        const bool is_apart = line.after_gap ? std::ranges::count(cells, "") + 1 == std::ssize(cells)
                                             : cells.size() == 1 && layout_.position == no_column;
        if ((!is_total && !is_apart) || std::ranges::any_of(cells, holds_entry)) return false;
        entries_.notify_remark(line.number, line.text);
        return true;
    }

    void read_row(Cells cells, const InputLine& line) {
        if (cells.size() > columns_.size() && !fit_to_header(cells)) {
            return entries_.refuse(
                line.number,
                fmt::format("the row has {} cells and the header {}; put a cell that contains the delimiter in quotes",
                            cells.size(), columns_.size()));
        }
        if (!has_entry_) layout_ = {columns_, cells};
        const Row row{layout_, cells, line.number, line.after_gap};
        // Only the rows together tell the moves of one game from a book of openings.
        if (layout_.has_short_games && layout_.keys.empty() && !layout_.has(ColumnRole::tag) &&
            !layout_.has(ColumnRole::opening)) {
            if (CellContent{row[ColumnRole::number]}.number <= 1) games_.close_game();
            games_.read(lex_record_line(row[layout_.turns[0]]), line);
        } else if (!rows_.read(row, rules_)) {
            return rows_.refuse(row);
        }
        has_entry_ = has_entry_ || layout_.is_sheet || std::ranges::any_of(cells, holds_entry);
    }

    // Whether the row has its entry whole, if these pieces are one cell at `index` or lie beyond the header.
    [[nodiscard]] bool is_whole(const Cells& cells, std::size_t index, std::span<const std::string> pieces) const {
        const Layout layout = has_entry_ ? layout_ : Layout{columns_, cells};
        const Row row{layout, cells};
        const bool is_game = !layout.is_sheet && layout.turns == std::vector{index};
        const auto is_lost = [&](const std::string& cell) {
            return layout.turns.empty() ? CellContent{cell}.is_position : holds_entry(cell);
        };
        if (layout.position != index && !is_game && std::ranges::any_of(pieces, is_lost)) return false;
        if (const auto position = row.position()) return position->notes.empty() && is_sound_position(position->text);
        return !layout.turns.empty() && lex_record_line(row[layout.turns[0]]).words == 0;
    }

    // A delimiter that nobody quoted has cut up a label, a note or a position, or the row has a note after its cells.
    bool fit_to_header(Cells& cells) const {
        constexpr std::size_t most_tries = 64;
        const std::size_t surplus = cells.size() - columns_.size();
        for (std::size_t index = columns_.size(); index-- > 0 && columns_.size() - index <= most_tries;) {
            auto pieces = std::span{cells}.subspan(index, surplus + 1);
            while (!pieces.empty() && pieces.back().empty()) pieces = pieces.first(pieces.size() - 1);
            if (pieces.size() > 1 && (columns_[index].role == ColumnRole::rule || columns_[index].name == "result"))
                continue;
            Cells joined = cells;
            joined[index] = fmt::to_string(fmt::join(pieces, std::string(1, delimiter_)));
            joined.erase(joined.begin() + index + 1, joined.begin() + index + 1 + surplus);
            if (!is_whole(joined, index, pieces)) continue;
            cells = std::move(joined);
            return true;
        }
        const auto beyond = std::span{cells}.last(surplus);
        return std::ranges::count(beyond, "") == std::ssize(beyond) || is_whole(cells, cells.size(), beyond);
    }

    EntryQueue& entries_;
    StatedRules rules_;
    RowReader rows_;
    GameSplitter games_;
    char delimiter_ = ',';
    std::vector<Column> columns_;
    Layout layout_;
    bool has_entry_ = false;  // a row has held one, and so has settled the layout
};

}  // namespace

std::unique_ptr<KindReader> make_table_reader(EntryQueue& entries, const StatedRules& rules) {
    return std::make_unique<TableReader>(entries, rules);
}

std::optional<char> find_header(LineQueue& lines, bool any_names) {
    const InputLine& line = *lines.peek();
    if (line.is_remark() && line.plain.find_first_of("\t|;,") != 1) return std::nullopt;
    // Commas come last, because the cells of other tables often have them.
    for (const char delimiter : {'\t', '|', ';', ','}) {
        if (line.text.find(delimiter) == std::string::npos || !is_header(split_cells(line.text, delimiter), any_names))
            continue;
        const InputLine* const row = lines.peek_below();
        if (row == nullptr) return delimiter;
        // A GoldToken page has rows too, but also a head and a foot.
        const bool is_row = row->text.find(delimiter) != std::string::npos || row->text.starts_with('"');
        if (is_row && !lex_record_line(row->text).gold_token) return delimiter;
    }
    return std::nullopt;
}

}  // namespace merel
