#include "protocol/record/rows/row_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>
#include <utility>

#include "protocol/notation/foreign_position.hpp"
#include "protocol/record/line_kind.hpp"
#include "protocol/record/rows/spread_game.hpp"
#include "protocol/text/unicode.hpp"

namespace merel {
namespace {

// A column that is named for positions comes first. Of the others, a header leaves all but one unused.
std::vector<const Cell*> position_cells(const Row& row) {
    std::vector<const Cell*> found;
    for (const ColumnRole role : {ColumnRole::position, ColumnRole::start}) {
        for (const Cell& cell : row.cells) {
            const bool same_name = found.empty() || found[0]->column.name == cell.column.name;
            if (cell.position && cell.column.role == role && same_name) found.push_back(&cell);
        }
        if (!found.empty()) return found;
    }
    for (const Cell& cell : row.cells) {
        const bool is_text =
            cell.column.role == ColumnRole::comment || (cell.column.name == "file" && row.find("error"));
        if (cell.position && (!is_text || row.ragged)) found.push_back(&cell);
    }
    if (!row.has_header || found.size() < 2) return found;
    const auto sound =
        std::find_if(found.begin(), found.end(), [](const Cell* cell) { return cell->position->is_sound(); });
    return {sound == found.end() ? found.front() : *sound};
}

// Of the cells with this role, the one with the most turns; null if none has any.
const Cell* longest_game_cell(const Row& row, ColumnRole role) {
    const Cell* longest = nullptr;
    for (const Cell& cell : row.cells) {
        // "Game" may as well be a game's name.
        const bool trusted = role == ColumnRole::moves && cell.column.name != "game";
        const TokenCounts counts = count_tokens(cell.tokens);
        const bool usable = cell.holds_turns() ||
                            (trusted && (counts.lettered_turns > 0 || counts.numeric_turns > 1 || counts.tags > 0));
        if (cell.column.role == role && usable && (longest == nullptr || cell.turns > longest->turns)) longest = &cell;
    }
    return longest;
}

// By its name, or else by standing before the turns of what would be a score sheet's first row. An id counts games.
bool has_move_number(const Row& row) {
    bool before_turns = true;
    for (const Cell& cell : row.cells) {
        const ColumnRole role = cell.column.role;
        const bool named = role == ColumnRole::move || role == ColumnRole::number;
        if (cell.number() && (named || (role == ColumnRole::unknown && before_turns && cell.number() <= 1)))
            return true;
        before_turns = before_turns && !cell.holds_turns();
    }
    return false;
}

bool leads_to(const Cell& cell, const PositionLine& position, Variant variant) {
    const Result<Setup> setup = position.setup_in(variant);
    return cell.turns > 0 && setup &&
           GameBuilder{{.variant = variant}, 0}.position_after(cell.tokens) == setup->position;
}

// The opening's turns and then the game's, if the game does not repeat them. An opening's code, such as C4, is no turn.
std::optional<RecordLine> after_opening(const Cell* opening, const Cell& moves) {
    if (opening == nullptr || opening > &moves || (opening->turns == 1 && to_lower(opening->text) != opening->text)) {
        return std::nullopt;
    }
    const RecordToken& first = moves.tokens.tokens.front();
    if (first.kind != RecordToken::Kind::turn && first.number <= 1) return std::nullopt;
    RecordLine whole = opening->tokens;
    whole.tokens.insert(whole.tokens.end(), moves.tokens.tokens.begin(), moves.tokens.tokens.end());
    return GameBuilder::can_open_game(whole) ? std::optional{whole} : std::nullopt;
}

// Sanmill imports only its own form, so a game that came from there keeps it.
RecordToken fen_tag(const PositionLine& position, Variant variant) {
    const bool keep =
        recognise_position(position.text) == PositionFormat::sanmill && parse_sanmill_fen(position.text, variant);
    return {RecordToken::Kind::tag, "FEN", keep ? position.text : to_text(*position.setup_in(variant))};
}

// In "position fen ... moves d2, f4" the commas part turns and not columns.
PositionLine with_following_turns(const Row& row, const Cell& cell) {
    PositionLine position = *cell.position;
    for (const Cell& next : std::span{row.cells}.subspan(&cell - row.cells.data() + 1)) {
        const bool announced = to_lower(first_word(next.text)) == "moves";
        if (!next.column.name.empty() || next.words > 0 || next.position || (position.moves.empty() && !announced))
            break;
        position.moves += " " + next.text;
    }
    return position;
}

}  // namespace

Variant RowReader::variant_of(const Row& row) const { return games_.variant_with(tags_of(row)); }

void RowReader::start_table() {
    end_played_game();
    sheet_.reset();
    game_a_row_ = false;
    position_row_.reset();
}

void RowReader::end_played_game() {
    if (std::exchange(played_entry_, std::nullopt)) games_.close_game();
}

void RowReader::end_game() {
    games_.close_game();
    start_table();
}

void RowReader::refuse(std::size_t line, std::string message) {
    end_played_game();
    games_.close_game();
    const std::size_t title_line = entries_.take_title(entries_.seen_entry() ? 0 : longest_title).line;
    entries_.push(Entry{line, Error{std::move(message)}, false, title_line});
    entries_.expect_entry_after(line);
}

void RowReader::read(const Row& row) {
    if (row.is_aside) return note_unread(row, nullptr);
    if (read_played_turn(row)) return;
    end_played_game();
    if (read_positions(row)) return;
    if (lacks_position(row) || (!read_games(row) && (game_a_row_ || !sheet_.read(row)))) refuse_empty_row(row);
}

// In a table of puzzles, a row that has lost its position still has its answer, which is no game.
bool RowReader::lacks_position(const Row& row) const {
    if (!position_row_ || position_row_->cells.size() != row.cells.size() || sheet_.is_open()) return false;
    std::size_t turns = 0;
    bool has_answer = false;
    for (std::size_t index = 0; index < row.cells.size(); ++index) {
        const Cell& cell = row.cells[index];
        const Cell& above = position_row_->cells[index];
        if (cell.column.name != above.column.name) return false;
        if (!cell.holds_turns()) continue;
        if (above.position || cell.column.role == ColumnRole::moves || cell.column.role == ColumnRole::opening)
            return false;
        turns += cell.turns;
        has_answer = has_answer || above.holds_turns();
    }
    return has_answer || turns == 1;
}

// Turns under a name that does not say what they are for may have been meant as the game.
void RowReader::note_unread(const Row& row, const Cell* read, const PositionLine* position) {
    for (const Cell& cell : row.cells) {
        const ColumnRole role = cell.column.role;
        if (role != ColumnRole::unknown && role != ColumnRole::moves && role != ColumnRole::opening) continue;
        if (&cell == read || cell.column.name.empty() || cell.turns < 2 || !cell.holds_turns()) continue;
        const bool repeats = read != nullptr && read->text.starts_with(cell.text);
        if (repeats || noted_columns_.contains(cell.column.name) ||
            (position != nullptr && leads_to(cell, *position, variant_of(row))))
            continue;
        noted_columns_.insert(cell.column.name);
        entries_.notify(
            Notice{row.place.number, fmt::format("{} is not played, nor are later turns in its place; an entry's "
                                                 "game stands under 'moves'",
                                                 quote(cell.text))});
    }
}

// Rows that were sorted or filtered no longer follow each other, and each stretch of them is a game.
bool RowReader::read_played_turn(const Row& row) {
    using Kind = RecordToken::Kind;
    const Cell* const played = row.find("played");
    const Cell* const before = row.find("position");
    if (played == nullptr || before == nullptr || row.find("ply") == nullptr) return false;
    if (!before->position) return false;
    const Result<Setup> setup = before->position->setup_in(variant_of(row));
    if (!setup) return false;
    const std::string entry = row.find("entry") != nullptr ? row.find("entry")->text : "";
    const GameBuilder* const game = games_.game();
    RecordLine line;
    if (played_entry_ != entry || game == nullptr || game->game().position() != setup->position) {
        games_.close_game();
        line.tokens = tags_of(row);
        line.tokens.push_back(fen_tag(*before->position, variant_of(row)));
    }
    played_entry_ = entry;
    line.tokens.insert(line.tokens.end(), played->tokens.tokens.begin(), played->tokens.tokens.end());
    if (const Cell* const comment = row.find("comment"))
        line.tokens.push_back({Kind::comment, unguarded_text(*comment)});
    games_.add(std::move(line), row.place);
    games_.game()->play_pending();
    return true;
}

bool RowReader::read_positions(const Row& row) {
    const auto cells = position_cells(row);
    if (cells.empty()) {
        for (const Cell& cell : row.cells) {
            // A number there is a rank.
            if (cell.column.role != ColumnRole::position || cell.text.empty() || cell.number()) continue;
            const auto setup = parse_any_position(plain_punctuation(cell.text), variant_of(row));
            refuse(row.place.number, setup ? quote(cell.text) + " is not a position" : setup.error().message);
            return true;
        }
        return false;
    }
    const Cell* const moves = longest_game_cell(row, ColumnRole::moves);
    const PositionLine& first = *cells[0]->position;
    if (moves != nullptr && first.setup_in(variant_of(row)) && first.moves.empty()) {
        // The turns may be those that led to the position. Then the column's name says which of the two is meant.
        const bool lead_there = leads_to(*moves, first, variant_of(row));
        if (!lead_there || cells[0]->column.role != ColumnRole::position) {
            add_game(row, moves->tokens, lead_there ? nullptr : &first);
            note_unread(row, moves);
            return true;
        }
    }
    for (const Cell* const cell : cells) add_positions(row, *cell);
    note_unread(row, nullptr, &first);
    position_row_ = row;
    return true;
}

// A cell may hold a position on each of its lines.
void RowReader::add_positions(const Row& row, const Cell& cell) {
    const auto tags = tags_of(row);
    std::vector<PositionLine> positions;
    std::istringstream lines{cell.text};
    for (std::string line; cell.text.find('\n') != std::string::npos && std::getline(lines, line);) {
        if (auto position = find_position(line)) {
            positions.push_back(std::move(*position));
        } else if (!positions.empty()) {
            positions.back().moves += " " + line;
        }
    }
    if (positions.size() < 2) positions = {with_following_turns(row, cell)};
    for (const PositionLine& position : positions) games_.add_position(position, row.place.number, tags);
}

// None if the row is one of a score sheet's.
std::vector<RecordLine> RowReader::games_in(const Row& row) {
    const bool in_sheet = !game_a_row_ && (sheet_.is_open() || has_move_number(row));
    const Cell* const opening = longest_game_cell(row, ColumnRole::opening);
    if (const Cell* const cell = longest_game_cell(row, ColumnRole::moves)) {
        const bool one_move =
            cell->turns <= 2 && cell->column.name == "moves" && count_tokens(cell->tokens).numbers == 0;
        if (in_sheet && one_move && cell->holds_turns()) return {};
        if (auto whole = after_opening(opening, *cell)) return {std::move(*whole)};
        note_unread(row, cell);
        return {cell->tokens};
    }
    if (opening != nullptr) {
        note_unread(row, opening);
        return {opening->tokens};
    }
    if (sheet_.is_open() || longest_game_cell(row, ColumnRole::side) != nullptr) return {};

    std::vector<RecordLine> games;
    const Cell* const longest = longest_game_cell(row, ColumnRole::unknown);
    for (const Cell& cell : row.cells) {
        if (cell.column.role != ColumnRole::unknown && cell.column.role != ColumnRole::move) continue;
        if (cell.holds_turns() && cell.turns > (in_sheet ? 2 : 1) &&
            (!row.has_header || &cell == longest || longest == nullptr)) {
            games.push_back(cell.tokens);
        }
    }
    if (row.has_header && !games.empty()) note_unread(row, longest);
    if (auto spread = games.empty() ? spread_game(row, game_a_row_ ? 1 : 3) : std::nullopt)
        games.push_back(std::move(*spread));
    return games;
}

bool RowReader::read_games(const Row& row) {
    const auto is_part_of_game = [](const Cell& cell) { return cell.turns == 1 && cell.column.series() == "game"; };
    if (std::count_if(row.cells.begin(), row.cells.end(), is_part_of_game) > 1) {
        refuse(row.place.number, "the table has its games side by side; put them one under the other");
        return true;
    }
    auto games = games_in(row);
    for (RecordLine& game : games) add_game(row, std::move(game), nullptr);
    return !games.empty();
}

void RowReader::add_game(const Row& row, RecordLine turns, const PositionLine* start) {
    auto tags = tags_of(row);
    if (start != nullptr) tags.push_back(fen_tag(*start, variant_of(row)));
    // The cell's own tags come first, as a repeated Event or FEN would open another game.
    std::erase_if(tags, [&](const RecordToken& tag) {
        return std::any_of(turns.tokens.begin(), turns.tokens.end(), [&](const RecordToken& own) {
            return own.kind == RecordToken::Kind::tag && to_lower(own.text) == to_lower(tag.text);
        });
    });
    turns.tokens.insert(turns.tokens.begin(), tags.begin(), tags.end());
    game_a_row_ = true;
    sheet_.reset();
    games_.close_game();
    games_.add(std::move(turns), {row.place.number});
    games_.close_game();
    entries_.expect_entry_after(row.place.number);
}

void RowReader::refuse_empty_row(const Row& row) {
    std::string text;
    for (const Cell& cell : row.cells) {
        if (!cell.text.empty()) text += (text.empty() ? "" : " ") + cell.text;
    }
    if (const Cell* const error = row.find("error")) {
        return refuse(row.place.number,
                      "the row stands for an entry that was refused: " + printable(error->text.substr(0, 1000)));
    }
    const std::string first = to_lower(first_word(text));
    if (row.has_header && (first == "total" || first == "sum" || first == "average")) {
        return entries_.notify(Notice{row.place.number, fmt::format("{} is taken as a remark", quote(text))});
    }
    refuse(row.place.number,
           fmt::format("{} holds no position and no game", text.empty() ? "this" : "the row " + quote(text)));
}

}  // namespace merel
