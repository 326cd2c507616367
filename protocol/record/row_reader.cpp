#include "protocol/record/row_reader.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "protocol/record/tags.hpp"
#include "protocol/text/unicode.hpp"

namespace merel {
namespace {

using CellToken = RecordToken::Kind;

// Without the ' that keeps a spreadsheet from running the text as a formula.
std::string unguarded(std::string_view cell) {
    const bool guarded =
        cell.size() > 1 && cell[0] == '\'' && cell.find_first_of("=+-@") == cell.find_first_not_of(' ', 1);
    return std::string{cell.substr(guarded ? 1 : 0)};
}

// "White" of white_player, "Event" of event.
std::string tag_name(const Column& column) {
    if (column.role == ColumnRole::rule) return column.heading.substr(0, column.heading.find_first_of("(["));
    std::string name = column.name;
    if (name.starts_with("white") || name.starts_with("black")) name.resize(5);
    name[0] = static_cast<char>(name[0] - 'a' + 'A');
    return name;
}

bool leads_to(Game game, const RecordLine& turns, const PositionLine& position) {
    const auto setup = parse_start(position.text, game.rules().variant);
    return setup && turns.turns + turns.numerals > 0 && play_turns(game, turns) && game.position() == setup->position;
}

}  // namespace

std::string_view Row::operator[](std::size_t index) const {
    return index >= cells.size() || is_missing_value(cells[index]) ? std::string_view{} : cells[index];
}

std::string_view Row::operator[](ColumnRole role) const { return layout.has(role) ? (*this)[layout.first(role)] : ""; }

std::string Row::turns(std::size_t index) const {
    const Row& row = *this;
    std::string text{row[index]};
    if (text.size() == 2 && CellContent{row[ColumnRole::from]}.turns > 0)
        text = fmt::format("{}-{}", row[ColumnRole::from], text);
    if (layout.shape == Layout::Shape::sheet && layout.turns.size() == 1 &&
        CellContent{row[ColumnRole::capture]}.turns > 0 && text.find_first_of("xX") == text.npos) {
        return fmt::format("{} x{}", text, row[ColumnRole::capture]);
    }
    // An opening's code, such as C4, is no turn, and the game may repeat the opening.
    const std::string_view opening = layout.columns[index].role == ColumnRole::moves ? row[ColumnRole::opening] : "";
    if (CellContent{opening}.turns == 0 || opening[0] < 'a' || layout.first(ColumnRole::opening) > index) return text;
    return text.starts_with(opening.substr(0, 2)) || text.starts_with("1.") ? text
                                                                            : fmt::format("{} {}", opening, text);
}

std::optional<PositionLine> Row::position() const {
    if (!layout.position || (*this)[*layout.position].empty()) return std::nullopt;
    const std::size_t index = *layout.position;
    // The board may have the side, the hands and the clock in the next four columns.
    const bool is_board = cells[index].size() == 26 && cells[index][8] == '/' && index + 5 <= cells.size();
    const std::string text = fmt::to_string(fmt::join(std::span{cells}.subspan(index, is_board ? 5 : 1), " "));
    const auto found = find_position(text);
    // Under a name for positions, any text is one: a faulty one.
    return found || layout.columns[index].role != ColumnRole::position ? found : PositionLine{plain_punctuation(text)};
}

bool RowReader::read(const Row& row, const StatedRules& rules) {
    const Layout::Shape shape = row.layout.shape;
    if (shape == Layout::Shape::none) return false;
    if (!row.layout.unread.empty()) note_unread(row.layout.unread, row.line);
    if (shape == Layout::Shape::sheet) return read_sheet(row, rules);
    return shape == Layout::Shape::entry ? read_entry(row, rules) : read_turn_cells(row, rules);
}

void RowReader::note_unread(const std::string& name, std::size_t line) {
    if (noted_.size() >= max_record_tags || !noted_.insert(name).second) return;
    entries_.notify(
        line, fmt::format("the turns under {} are not played; an entry's game stands under 'moves'", quote(name)));
}

GameBuilder RowReader::open(const Row& row, const StatedRules& rules) {
    close_game();
    GameBuilder game{entries_, rules, row.line};
    for (const std::size_t index : row.layout.tags) {
        if (!row[index].empty()) game.add_tag({tag_name(row.layout.columns[index]), unguarded(row[index])}, row.line);
    }
    return game;
}

bool RowReader::read_entry(const Row& row, const StatedRules& rules) {
    const auto position = row.position();
    const bool has_column = !row.layout.turns.empty() && row.layout.shape == Layout::Shape::entry;
    const RecordLine turns = lex_record_line(has_column ? row.turns(row.layout.turns[0]) : "");
    const bool has_turns =
        turns.turns + turns.tags > 0 || (turns.numbers > 0 && turns.numerals > 0) || (position && turns.words > 0);
    if (!position && !has_turns) return false;
    GameBuilder game = open(row, rules);
    // The turns may be those that led to the position. Then the column's name says which of the two is meant.
    const bool led_there = position && has_turns && leads_to(Game{game.rules()}, turns, *position);
    if (!has_turns || (led_there && row.layout.columns[*row.layout.position].role == ColumnRole::position)) {
        game.finish(*position);
        return true;
    }
    if (position && !led_there) game.set_up(position->text);
    game.add(turns, row.line);
    game.finish();
    return true;
}

// An empty cell among the turns is refused in its place: placements stay legal when one is left out.
bool RowReader::read_turn_cells(const Row& row, const StatedRules& rules) {
    std::span places{row.layout.turns.begin(), std::ranges::lower_bound(row.layout.turns, row.cells.size())};
    while (!places.empty() && lex_record_line(row[places.back()]).tokens.empty())
        places = places.first(places.size() - 1);
    if (places.empty()) return false;
    GameBuilder game = open(row, rules);
    if (const auto position = row.position()) game.set_up(position->text);
    for (const std::size_t index : places) {
        const RecordLine turn = lex_record_line(row[index]);
        if (turn.tokens.empty() || turn.tokens[0].kind == CellToken::glyph)
            game.add({CellToken::word, std::string{row[index]}}, row.line);
        game.add(turn, row.line);
    }
    game.finish();
    return true;
}

// Closes the open game, unless the row goes on with it.
void RowReader::part_sheet(const Row& row, std::optional<int> number) {
    // With a row for each turn, both turns of a move may have its number.
    const bool is_reply = sheet_ && sheet_->shape().turns == 1 && row.layout.turns.size() == 1;
    const bool is_parted = row.after_gap && !row.layout.position && !row.layout.has(ColumnRole::number);
    if (sheet_ && (sheet_->shape().ended || is_parted || (number && sheet_->restarts_at(*number) && !is_reply)))
        close_game();
    for (const std::size_t index : row.layout.keys) {
        const Column& column = row.layout.columns[index];
        const std::string above = row[index].empty() ? "" : std::exchange(keys_[column.name], row[index]);
        if (above.empty() || above == row[index] || !sheet_) continue;
        close_game();
        if (column.role != ColumnRole::game)
            entries_.notify(row.line, quote(row[index]) + " is new in its column, and is taken to start a game");
    }
}

// Where each row has its position, before its turn or after it, that shows what follows what, even in rows that were
// sorted or filtered.
bool RowReader::goes_on_at(const PositionLine& position, const RecordLine& turns) {
    const Game* const game = sheet_ ? sheet_->game() : nullptr;
    if (game == nullptr) return false;
    const auto setup = parse_start(position.text, game->rules().variant);
    return setup &&
           (setup->position == game->position() || leads_to(Game{game->rules(), game->current()}, turns, position));
}

bool RowReader::read_sheet(const Row& row, const StatedRules& rules) {
    const std::vector<std::size_t>& places = row.layout.turns;
    const auto position = row.position();
    if (row[places.front()].empty() && row[places.back()].empty()) {
        // A sheet may have its numbers printed beyond the end of the game.
        const bool is_blank = !row[ColumnRole::number].empty() || !row[ColumnRole::comment].empty();
        return position ? read_entry(row, rules) : sheet_ && !row.layout.position && is_blank;
    }
    const RecordLine first = lex_record_line(row.turns(places[0]));
    const std::optional<int> number = position ? std::nullopt : CellContent{row[ColumnRole::number]}.number;
    if (!sheet_ && !number && !position && first.words > 0) return false;
    part_sheet(row, number);
    if (position) {
        const std::string turn = fmt::format("{} {} {}", row[ColumnRole::number], position->text, row[places[0]]);
        if (std::exchange(last_turn_, turn) == turn && sheet_) return true;
        if (!goes_on_at(*position, first)) close_game();
    }
    if (!sheet_) {
        sheet_.emplace(open(row, rules));
        if (position && !leads_to(Game{sheet_->rules()}, first, *position)) sheet_->set_up(position->text);
    }
    if (number && first.numbers == 0)
        sheet_->add({CellToken::number, fmt::format("{}.", *number), {}, *number}, row.line);
    for (const std::size_t index : places) {
        RecordLine turns = index == places[0] ? first : lex_record_line(row[index]);
        std::optional<Side> side = turns.turns == 1 ? side_named(row[ColumnRole::side]) : std::nullopt;
        if (places.size() == 2) side = index == places[0] ? Side::white : Side::black;
        for (RecordToken& token : turns.tokens) token.side = side;
        sheet_->add(turns, row.line);
    }
    sheet_->add({CellToken::comment, unguarded(row[ColumnRole::comment])}, row.line);
    // The result may stand in the last row alone.
    for (const std::size_t index : row.layout[ColumnRole::tag]) {
        if (row.layout.columns[index].name == "result") sheet_->add_tag({"Result", std::string{row[index]}}, row.line);
    }
    return true;
}

void RowReader::refuse(const Row& row) {
    const std::string text = join_words(split_words(fmt::to_string(fmt::join(row.cells, " "))));
    if (const std::string_view error = row[ColumnRole::error]; !error.empty()) {
        close_game();
        entries_.refuse(row.line, "the row stands for an entry that was refused: " + printable(error.substr(0, 1000)));
    } else if (row.layout.shape == Layout::Shape::none && !entries_.seen_entry() &&
               entries_.prose().lines < longest_page_head) {
        entries_.add_prose(row.line, text.empty() ? "{}" : text);
    } else {
        entries_.report_prose(false);
        entries_.refuse(row.line,
                        (text.empty() ? "this" : "the row " + quote(text)) + " holds no position and no game");
    }
}

void RowReader::close_game() {
    if (sheet_) sheet_->finish();
    sheet_.reset();
    entries_.report_prose(false);
}

}  // namespace merel
