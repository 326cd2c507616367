#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "protocol/record/rows/row_reader.hpp"
#include "protocol/record/rows/table_row.hpp"

namespace merel {

// Finds tables with tabs, bars, semicolons or commas between their cells, and hands on their rows.
class TableReader {
public:
    TableReader(EntryQueue& entries, RowReader& rows) : entries_(entries), rows_(rows) {}

    // Reads a header or a row, and returns the count of its lines; 0 if the next line is neither.
    // `in_pgn`, only a header with known names starts a table.
    [[nodiscard]] std::size_t read(LineQueue& lines, bool in_pgn);
    // The same for a row of Merel's own CSV. It starts with a file's name, which may look like any other kind of line.
    [[nodiscard]] std::size_t read_own_row(LineQueue& lines);
    [[nodiscard]] bool has_header() const { return !columns_.empty(); }

private:
    [[nodiscard]] std::size_t continue_table(LineQueue& lines);
    [[nodiscard]] std::size_t start_table(LineQueue& lines, bool in_pgn);
    [[nodiscard]] bool fits(const TableRow& row) const;
    [[nodiscard]] bool belongs(const TableRow& row, LineQueue& lines) const;
    [[nodiscard]] bool is_unknown_header(const TableRow& row, LineQueue& lines, char delimiter) const;
    std::size_t open(const TableRow& row, char delimiter, bool is_header);
    std::size_t read_row(TableRow row);
    std::size_t advance(const TableRow& row);

    EntryQueue& entries_;
    RowReader& rows_;
    char delimiter_ = 0;  // 0 before the first table
    std::size_t width_ = 0;
    std::vector<Column> columns_;  // empty without a header
    std::size_t next_line_ = 0;    // right under the last row
};

}  // namespace merel
