#include "protocol/record/rows/spread_game.hpp"

#include <algorithm>
#include <set>

#include "protocol/record/line_kind.hpp"
#include "protocol/text/words.hpp"

namespace merel {
namespace {

// What programs write in the cells after a short game.
bool is_padding(const Cell& cell) {
    const std::string text = to_lower(cell.text);
    return cell.words == 0 || text == "na" || text.ends_with("n/a") || text == "nan" || text == "null" ||
           text == "none";
}

bool has_digit(const Cell& cell) { return cell.text.find_first_of("0123456789") != std::string::npos; }

// Whether a cell between two turns stands for a third. Figures, and gaps after every turn, are something else.
bool is_hole(const Cell& cell, bool turns_touch) {
    if (cell.words > 0 && cell.text.find_first_not_of("0123456789:.") != std::string::npos) return true;
    return turns_touch && !has_digit(cell) && cell.column.name != "-";
}

}  // namespace

std::optional<RecordLine> spread_game(const Row& row, std::size_t fewest) {
    std::vector<const Cell*> cells;
    std::set<std::optional<std::string>> series;
    for (const Cell& cell : row.cells) {
        if (cell.column.role != ColumnRole::unknown && cell.column.role != ColumnRole::move) continue;
        cells.push_back(&cell);
        if (cell.holds_turns() && cell.column.series()) series.insert(cell.column.series());
    }
    const auto in_series = [&](const Cell* cell) { return series.contains(cell->column.series()); };
    const bool numbered = std::count_if(cells.begin(), cells.end(), in_series) > 2;
    // Beside numbered columns, a label such as A1 is no turn.
    const auto is_turn = [&](const Cell* cell) { return cell->holds_turns() && (!numbered || cell->column.series()); };
    const auto touch = [&](const Cell* a, const Cell* b) { return is_turn(a) && is_turn(b); };
    const bool turns_touch = std::adjacent_find(cells.begin(), cells.end(), touch) != cells.end();
    const auto first = std::find_if(cells.begin(), cells.end(),
                                    [&](const Cell* cell) { return is_turn(cell) || (numbered && in_series(cell)); });
    const auto end = std::find_if(cells.rbegin(), cells.rend(), is_turn).base();

    RecordLine game;
    for (auto at = first; at != cells.end(); ++at) {
        const Cell& cell = **at;
        const bool expected = numbered && in_series(&cell);
        const bool mistyped = at == end && cell.words > 0 && cell.text.size() <= 3 && has_digit(cell);
        const bool is_fault = at < end ? expected || (!cell.holds_turns() && is_hole(cell, turns_touch))
                                       : (expected && !is_padding(cell)) || mistyped;
        const TokenCounts counts = count_tokens(cell.tokens);
        const bool is_capture = !cell.tokens.tokens.empty() && cell.tokens.tokens[0].kind == RecordToken::Kind::capture;
        if (is_fault && !is_turn(&cell) && !is_capture) {
            game.tokens.push_back({RecordToken::Kind::word, cell.text});
        } else if (is_turn(&cell) || (!cell.holds_turns() && cell.words + counts.numeric_turns == 0)) {
            game.tokens.insert(game.tokens.end(), cell.tokens.tokens.begin(), cell.tokens.tokens.end());
        }
    }
    if (count_tokens(game).real_turns < (numbered ? 1 : fewest)) return std::nullopt;
    return game;
}

}  // namespace merel
