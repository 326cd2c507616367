#pragma once

#include <string>
#include <string_view>

#include "engine/analysis/prober.hpp"
#include "protocol/explain/colours.hpp"
#include "protocol/notation/row_writer.hpp"

// Exact values as the fields of docs/probe.md, and as words.
namespace merel {

// `result`, `plies_to_mill` and `plies_to_end`.
void add_exact_value(RowWriter& row, const ExactValue& value);
// The fields of one turn. In CSV they share a row with the position's, so their names differ.
void add_move_value(RowWriter& row, const MoveValue& turn);
// Empty if it is not known.
[[nodiscard]] std::string_view result_word(const ExactValue& value);

// "White wins in 5 plies", "draw".
[[nodiscard]] std::string position_value_text(const ExactValue& value, Side mover, const Colours& colours);
// "wins", "draws", "loses".
[[nodiscard]] std::string_view result_verb(const ExactValue& value);
// "wins in 3 plies", "draws, 11 of 48 replies lose".
[[nodiscard]] std::string move_value_text(const MoveValue& turn);

}  // namespace merel
