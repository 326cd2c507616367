#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "protocol/record/rows/table_row.hpp"

// What one line shows of a table. Lists of turns, titles and comments have commas and tabs too.
namespace merel {

template <typename Test>
std::size_t count_cells(const TableRow& row, Test test) {
    return std::count_if(row.row.cells.begin(), row.row.cells.end(), test);
}

[[nodiscard]] std::size_t count_filled(const TableRow& row);
[[nodiscard]] std::vector<Column> columns_of(const TableRow& header);

// As under the header of a Markdown table.
[[nodiscard]] bool is_table_rule(const InputLine& line);

// Whether its cells name columns of positions or of turns.
[[nodiscard]] bool is_known_header(const TableRow& row);

// Whether it is a row of a table even without a header, and not turns with commas or tabs between them.
[[nodiscard]] bool is_row_by_itself(const TableRow& row);

// Whether a comment follows a position or turns, so that the delimiters in it part nothing.
[[nodiscard]] bool has_comment_after_content(const InputLine& line);

// "#N/A" and "#12" are cells, and so is the empty one before a leading semicolon.
[[nodiscard]] bool is_commented_out(const TableRow& row, const InputLine& line, char delimiter);

}  // namespace merel
