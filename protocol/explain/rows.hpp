#pragma once

#include <string>
#include <string_view>

#include "protocol/explain/review.hpp"
#include "protocol/notation/row_writer.hpp"

// JSON lines and CSV, with the fields of docs/analyse.md.
namespace merel {

void add_origin(RowWriter& row, const Origin& origin);

// The row of one finding, and those of all.
[[nodiscard]] std::string review_row(const Review& review, std::size_t index, RowFormat format);
[[nodiscard]] std::string review_rows(const Review& review, RowFormat format);
// The one row of an entry that was refused.
[[nodiscard]] std::string refusal_row(const Origin& origin, std::string_view error, RowFormat format);
[[nodiscard]] std::string review_csv_heading();

}  // namespace merel
