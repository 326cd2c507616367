#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "protocol/record/rows/cell.hpp"

namespace merel {

// A line of a table, or several if a quoted cell has line breaks, split into cells that have no names yet.
struct TableRow {
    Row row;
    std::size_t lines = 1;
    // For each cell, the columns that it covers. A position that nobody quoted may cover several.
    std::vector<std::size_t> spans;

    [[nodiscard]] std::size_t width() const { return row.cells.size(); }
    [[nodiscard]] std::size_t written_width() const;
    [[nodiscard]] bool has_width(std::size_t columns) const { return width() == columns || written_width() == columns; }
};

// The row that starts at lines.peek(index). None unless the delimiter parts it into two cells or more.
// Only `in_table` may its first cell run over several lines: elsewhere a stray quote must not hold up a pipe.
[[nodiscard]] std::optional<TableRow> peek_table_row(LineQueue& lines, std::size_t index, char delimiter,
                                                     bool in_table);

}  // namespace merel
