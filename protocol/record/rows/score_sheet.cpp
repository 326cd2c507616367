#include "protocol/record/rows/score_sheet.hpp"

#include <algorithm>
#include <utility>

#include "protocol/record/line_kind.hpp"
#include "protocol/text/words.hpp"

namespace merel {
namespace {

bool is_result_cell(const Cell& cell) {
    return cell.tokens.tokens.size() == 1 && cell.tokens.tokens[0].kind == RecordToken::Kind::result;
}

// PlayOK's points are numbers, so only a header tells them from the move's.
bool has_numeric_turns(const Row& row) {
    const Cell* const white = row.find("white");
    const auto is_move_number = [](const Cell& cell) {
        return cell.number() && (cell.column.role == ColumnRole::move || cell.column.role == ColumnRole::number);
    };
    return white != nullptr && white->number() && std::any_of(row.cells.begin(), row.cells.end(), is_move_number);
}

std::string name_of_game(const Row& row) {
    for (const char* name : {"game", "gameid", "gameno", "gamenumber", "entry", "match", "matchid"}) {
        if (const Cell* const cell = row.find(name)) return cell->text;
    }
    return {};
}

// Whose turn the row holds, if a cell says so.
std::optional<Side> side_of(const Row& row) {
    for (const char* name : {"player", "side", "colour", "color"}) {
        const Cell* const cell = row.find(name);
        const std::string text = cell == nullptr ? "" : to_lower(cell->text);
        if (const auto side = side_named(text == "w" ? "white" : text == "b" ? "black" : text)) return side;
    }
    return std::nullopt;
}

// White moves first, wherever its column stands.
Row with_white_first(Row row) {
    const auto column = [&](std::string_view name) {
        return std::find_if(row.cells.begin(), row.cells.end(),
                            [&](const Cell& cell) { return cell.column.name == name; });
    };
    if (column("black") < column("white") && column("white") != row.cells.end())
        std::iter_swap(column("black"), column("white"));
    return row;
}

}  // namespace

void ScoreSheet::choose_columns(const Row& row) {
    first_ = row;
    turn_columns_.clear();
    labels_.clear();
    number_column_.reset();
    last_column_.reset();
    const auto& cells = row.cells;
    turn_role_ = has_numeric_turns(row) && !row.has_content() ? ColumnRole::side : ColumnRole::unknown;
    for (const ColumnRole role : {ColumnRole::moves, ColumnRole::move, ColumnRole::side}) {
        const auto holds = [&](const Cell& cell) { return cell.column.role == role && cell.holds_turns(); };
        if (std::any_of(cells.begin(), cells.end(), holds)) turn_role_ = role;
    }
    for (std::size_t index = 0; index < cells.size(); ++index) {
        const Cell& cell = cells[index];
        const ColumnRole role = cell.column.role;
        if (role == turn_role_ && (cell.holds_turns() || role == ColumnRole::side)) turn_columns_.push_back(index);
        // An unnamed column of numbers counts moves only if it starts where a game does.
        const bool named = role == ColumnRole::move || role == ColumnRole::number;
        const bool counts = turn_columns_.empty() && game_name_ != cell.text && cell.number() <= 1 &&
                            (!number_column_ || cells[*number_column_].column.role == ColumnRole::unknown);
        if (cell.number() && (named || counts || (cell.column.name.empty() && turn_columns_.empty())))
            number_column_ = index;
    }
}

bool ScoreSheet::is_turn_column(std::size_t index, const Row& row) const {
    const Cell& cell = row.cells[index];
    if (turn_role_ != ColumnRole::unknown && !cell.column.name.empty()) {
        return cell.column.role == turn_role_ && index != number_column_ && cell.column.name != "game";
    }
    if (std::count(turn_columns_.begin(), turn_columns_.end(), index) != 0) return true;
    // Without a header, nothing says that a column of turns is unused.
    const bool spare =
        cell.column.name.empty() || (cell.column.role == ColumnRole::unknown && turn_columns_.size() < 2);
    const TokenCounts counts = count_tokens(cell.tokens);
    return spare && cell.words == 0 && !cell.position &&
           (counts.real_turns > 0 || counts.numeric_turns + counts.numbers == 0);
}

std::optional<RecordToken> ScoreSheet::number_of(const Row& row) const {
    if (!number_column_ || *number_column_ >= row.cells.size()) return std::nullopt;
    const Cell& cell = row.cells[*number_column_];
    if (!cell.number()) return std::nullopt;
    // Beside two turns in one cell, the number may as well count games.
    const bool pair = !turn_columns_.empty() && first_->cells[turn_columns_[0]].turns > 1;
    if (pair && cell.column.role != ColumnRole::move) return std::nullopt;
    const int number = *cell.number() + (first_->cells[*number_column_].number() == 0 ? 1 : 0);
    const GameBuilder::Shape* const game = games_.shape();
    const bool reply = game != nullptr && game->turns == 1 && game->last_turn_line >= first_->place.number &&
                       turn_columns_.size() == 1;
    const bool black = cell.text.ends_with("..") || (reply && number == 1);
    return RecordToken{RecordToken::Kind::number, std::to_string(number) + (black ? "..." : "."), {}, number};
}

// Placements stay legal when one is left out, so only the columns show a hole.
std::optional<std::string> ScoreSheet::check_columns(const Row& row, bool new_game) {
    if (turn_role_ == ColumnRole::side && turn_columns_.size() > 2) {
        return "the sheet has its moves in blocks side by side; put them one under the other";
    }
    const Cell* const white = row.find("white");
    const Cell* const black = row.find("black");
    if (turn_role_ == ColumnRole::side && white != nullptr && black != nullptr && white->turns > 1 &&
        black->turns > 0) {
        return "White has several points here, which may be turns or stones; give the turns in their order, or a "
               "position";
    }
    // Black cannot open a game without a set-up.
    const bool set_up = games_.game() != nullptr && games_.game()->has_setup();
    if (new_game) last_column_ = turn_columns_.size() == 2 && !set_up ? std::optional{turn_columns_[1]} : std::nullopt;
    for (std::size_t index = 0; index < row.cells.size(); ++index) {
        const Cell& cell = row.cells[index];
        if (cell.tokens.tokens.empty() || !is_turn_column(index, row)) continue;
        const bool known = std::count(turn_columns_.begin(), turn_columns_.end(), index) != 0;
        if (!known && cell.turns > 0 && turn_columns_.size() == 1 && turn_role_ == ColumnRole::unknown &&
            index < first_->cells.size() && first_->cells[index].words > 0) {
            return "this column holds a turn, but in line " + std::to_string(first_->place.number) + " it does not";
        }
        if (!known || cell.turns != 1 || turn_columns_.size() != 2) {
            last_column_.reset();
        } else if (std::exchange(last_column_, index) == index) {
            return "the turn before " + quote(cell.text) + " is missing: its cell is empty";
        }
    }
    return std::nullopt;
}

// Without move numbers, only a new event or a new label before the moves shows where the next game starts.
void ScoreSheet::part_at_new_label(const Row& row) {
    if (number_column_ || turn_columns_.empty()) return;
    for (std::size_t index = 0; index < row.cells.size(); ++index) {
        const Cell& cell = row.cells[index];
        const ColumnRole role = cell.column.role;
        const bool is_tag = role == ColumnRole::tag && cell.column.name != "result";
        const bool is_label = turn_columns_.size() == 2 && index < turn_columns_[0] && role != ColumnRole::comment &&
                              cell.words > 0 && cell.text.find_first_not_of("0123456789:.- ") != std::string::npos;
        if (cell.text.empty() || (!is_tag && !is_label)) continue;
        const std::string above = std::exchange(labels_[index], cell.text);
        if (above.empty() || above == cell.text || games_.game() == nullptr) continue;
        games_.close_game();
        if (row.place.after_gap) continue;
        entries_.notify(
            Notice{row.place.number, quote(cell.text) + " is new in its column, and is taken to start a game"});
    }
}

void ScoreSheet::add_cells(const Row& row, RecordLine& line) const {
    std::vector<RecordToken> closing;
    for (std::size_t index = 0; index < row.cells.size(); ++index) {
        const Cell& cell = row.cells[index];
        const bool empty_at_first = index >= first_->cells.size() || first_->cells[index].text.empty();
        if (cell.text.empty() || index == number_column_) continue;
        if (is_result_cell(cell)) {
            // A result in every row is the game's, and does not end it.
            if (empty_at_first || is_turn_column(index, row)) closing.push_back(cell.tokens.tokens[0]);
        } else if (is_turn_column(index, row)) {
            line.tokens.insert(line.tokens.end(), cell.tokens.tokens.begin(), cell.tokens.tokens.end());
        } else if (cell.column.role == ColumnRole::comment || (cell.column.name.empty() && cell.words > 0)) {
            closing.insert(closing.begin(), {RecordToken::Kind::comment, unguarded_text(cell)});
        }
    }
    if (const auto side = side_of(row); side && count_tokens(line).real_turns == 1) {
        for (RecordToken& token : line.tokens) token.side = side;
    }
    line.tokens.insert(line.tokens.end(), closing.begin(), closing.end());
}

bool ScoreSheet::read(const Row& written) {
    const Row row = with_white_first(written);
    if (!first_ && !row.has_content() && !has_numeric_turns(row)) return false;
    const std::string name = name_of_game(row);
    if (first_ && !name.empty() && name != game_name_) games_.close_game();
    if (!first_ || !name.empty()) game_name_ = name;
    if (!first_) choose_columns(row);

    const auto number = number_of(row);
    const bool restarts = number ? number->number == 1 && !number->is_continuation() : row.place.after_gap;
    if (number && restarts && row.has_content()) choose_columns(row);
    RecordLine line;
    add_cells(row, line);
    const TokenCounts counts = count_tokens(line);
    if (counts.lettered_turns == 0 && !number && counts.words + counts.numeric_turns > 0) return false;
    if (line.tokens.empty()) return number || !row.has_content();
    part_at_new_label(row);
    const GameBuilder::Shape* const game = games_.shape();
    const bool new_game = game == nullptr || game->turns == 0 || restarts;
    if (number && restarts && game != nullptr && game->turns > 0) games_.close_game();
    if (number) line.tokens.insert(line.tokens.begin(), *number);
    if (games_.game() == nullptr && counts.lettered_turns > 0) {
        auto tags = tags_of(row);
        if (turn_role_ == ColumnRole::side) {
            std::erase_if(tags, [](const RecordToken& tag) { return tag.text == "White" || tag.text == "Black"; });
        }
        line.tokens.insert(line.tokens.begin(), tags.begin(), tags.end());
    }
    // Black's turn may have slipped one cell to the right.
    const auto is_slipped = [](const Cell& black, const Cell& next) {
        return black.column.name == "black" && black.text.empty() && next.column.role == ColumnRole::comment &&
               next.turns == 1 && next.words == 0;
    };
    if (const auto black = std::adjacent_find(row.cells.begin(), row.cells.end(), is_slipped);
        black != row.cells.end()) {
        entries_.notify(
            Notice{row.place.number, quote(black[1].text) + " is taken as a comment, and not as Black's turn"});
    }
    auto fault = check_columns(row, new_game);
    lists_.read(std::move(line), row.place);
    if (fault) games_.fail(row.place.number, std::move(*fault));
    return true;
}

}  // namespace merel
