#pragma once

#include <functional>
#include <string>

#include "engine/analysis/analyser.hpp"
#include "engine/analysis/prober.hpp"
#include "engine/analysis/puzzle.hpp"
#include "protocol/record/record.hpp"
#include "protocol/text/words.hpp"

// The coach's answers for programs, each a line of JSON with the fields of docs/protocol.md.
namespace merel {

// For the probes that give one number: 0 in a draw, or the plies to a mill. Tables for a shorter limit know a way
// there, if not the quickest; the book knows none. Where pocket tables know only the result, it is `untold_plies`.
inline constexpr int untold_plies = -1;
[[nodiscard]] std::optional<int> plain_plies(const ExactValue& value, const TableSources& tables, const Setup& setup);

// The last position's value, and perhaps each turn's. `tables` must be prepared for the game's rules.
Result<std::string> probe_row(const Record& record, const TableSources& tables, bool with_moves = true);

// With `step`, only its capture is still to be chosen. A hint that was stopped has a turn, but claims nothing.
Result<std::string> hint_row(const Record& record, Analyser& analyser, Move step = {});

// The row of each turn from index `first` on, in order, until the analyser is stopped. A row is given as soon as the
// turn is judged, unless it may be the one that lost the game: that waits for the turns that tell.
void review_turns(const Record& record, Analyser& analyser, const Detail& detail, std::size_t first,
                  const std::function<void(const std::string&)>& on_row);

// Reads `[difficulty D] [goal G] [seed N]`, in any order.
Result<PuzzleSelection> parse_puzzle_selection(Words words);

// The first from the tables. The seed 0 gives a new one each time.
Result<std::string> puzzle_row(PuzzleSelection selection, const Rules& rules, tables::TablebaseCache& tables,
                               const SearchControl& control);

}  // namespace merel
