#include "protocol/record/row_reader.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "protocol/record/tags.hpp"
#include "protocol/text/unicode.hpp"

namespace merel {
namespace {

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

// Of a sheet with one column of turns, which may have their other parts beside it.
std::string sheet_turn(const Row& row) {
    std::string text{row[row.layout.turns[0]]};
    if (text.size() == 2 && CellContent{row[ColumnRole::from]}.turns > 0)
        text = fmt::format("{}-{}", row[ColumnRole::from], text);
    const bool has_captures = text.find_first_of("xX") != text.npos;
    for (const ColumnRole role : {ColumnRole::capture, ColumnRole::second_capture}) {
        if (!has_captures && CellContent{row[role]}.turns > 0) text += fmt::format(" x{}", row[role]);
    }
    const bool has_side = side_named(row[ColumnRole::side]) && CellContent{text}.turns == 1;
    return has_side ? fmt::format("{}: {}", row[ColumnRole::side], text) : text;
}

}  // namespace

std::string_view Row::operator[](std::size_t index) const {
    return index >= cells.size() || is_missing_value(cells[index]) ? std::string_view{} : cells[index];
}

std::string Row::turns() const {
    const Row& row = *this;
    std::span places{layout.turns};
    const auto is_blank = [&](std::size_t index) { return row[index].find_first_not_of("-?.") == std::string::npos; };
    if (layout.is_sheet) {
        if (std::ranges::all_of(places, is_blank)) return {};
        return places.size() == 1 ? sheet_turn(row)
                                  : fmt::format("White: {}\nBlack: {}", row[places[0]], row[places[1]]);
    }
    // An opening's code, such as C4, is no turn, and the game may repeat the opening.
    const std::string_view opening = row[ColumnRole::opening];
    const bool has_opening = layout.has(ColumnRole::moves) && layout.first(ColumnRole::opening) < places[0] &&
                             CellContent{opening}.turns > 0 && opening[0] >= 'a';
    const auto repeats = [&](std::string_view game) {
        return game.starts_with(opening.substr(0, 2)) || game.starts_with("1.");
    };
    std::string text{has_opening && !repeats(row[places[0]]) ? opening : ""};
    // Placements stay legal when one is left out, so an empty cell among them must be refused.
    while (!places.empty() && is_blank(places.back())) places = places.first(places.size() - 1);
    for (const std::size_t index : places) text.append("\n").append(is_blank(index) ? empty_cell_word : row[index]);
    return text;
}

std::optional<PositionLine> Row::position() const {
    const std::size_t index = layout.position;
    if ((*this)[index].empty()) return std::nullopt;
    // The board may have the side, the hands and the clock in the next four columns.
    const bool is_board = cells[index].size() == 26 && cells[index][8] == '/' && index + 5 <= cells.size();
    const std::string text = fmt::to_string(fmt::join(std::span{cells}.subspan(index, is_board ? 5 : 1), " "));
    const auto found = find_position(text);
    // Under a name for positions, any text is one: a faulty one.
    return found || layout.columns[index].role != ColumnRole::position ? found : PositionLine{plain_punctuation(text)};
}

bool RowReader::read(const Row& row, const StatedRules& rules) {
    const Layout& layout = row.layout;
    if (!layout.unread.empty()) note_unread(layout.unread, row.line);
    const auto position = row.position();
    const std::string text = row.turns();
    const RecordLine turns = lex_record_line(text);
    const bool is_numbered = !row[ColumnRole::number].empty();
    if (layout.is_sheet && !text.empty() && (sheet_ || is_numbered || position || turns.words == 0)) {
        add_to_sheet(row, turns, rules);
        return true;
    }
    const bool has_turns =
        turns.turns + turns.tags > 0 || (turns.numbers > 0 && turns.numerals > 0) || (position && turns.words > 0);
    // A sheet may have its numbers printed beyond the end of the game.
    if (!position && !has_turns)
        return layout.is_sheet && sheet_ && layout.position == no_column &&
               (is_numbered || !row[ColumnRole::comment].empty());

    GameBuilder game = open(row, rules);
    // The turns may be those that led to the position. Then the column's name says which of the two is meant.
    const bool led_there = position && leads_to(Game{game.rules()}, turns, *position);
    if (!has_turns || (led_there && layout.columns[layout.position].role == ColumnRole::position)) {
        game.finish(*position);
        return true;
    }
    if (position && !led_there) game.set_up(position->text);
    game.add(turns, row.line);
    game.finish();
    return true;
}

void RowReader::note_unread(const std::string& name, std::size_t line) {
    if (noted_.size() >= max_record_tags || !noted_.insert(name).second) return;
    entries_.notify(
        line, fmt::format("the turns under {} are not played; an entry's game stands under 'moves'", quote(name)));
}

GameBuilder RowReader::open(const Row& row, const StatedRules& rules) {
    close_game();
    GameBuilder game{entries_, rules, row.line};
    for (std::size_t index = 0; index < row.layout.columns.size(); ++index) {
        const Column& column = row.layout.columns[index];
        if ((column.role == ColumnRole::tag || column.role == ColumnRole::rule) && !row[index].empty())
            game.add_tag({tag_name(column), unguarded(row[index])}, row.line);
    }
    return game;
}

// Closes the open game, unless the row goes on with it.
void RowReader::part_sheet(const Row& row, std::optional<int> number) {
    // With a row for each turn, both turns of a move may have its number.
    const bool is_reply = sheet_ && sheet_->shape().turns == 1 && row.layout.turns.size() == 1;
    const bool is_parted = row.after_gap && row.layout.position == no_column && !row.layout.has(ColumnRole::number);
    if (sheet_ && (sheet_->shape().ended || is_parted || (number && sheet_->restarts_at(*number) && !is_reply)))
        close_game();
    for (const std::size_t index : row.layout.keys) {
        const Column& column = row.layout.columns[index];
        const std::string above = row[index].empty() ? "" : std::exchange(keys_[column.name], row[index]);
        const bool is_same =
            column.role == ColumnRole::rule ? equals_ignoring_case(above, row[index]) : above == row[index];
        if (above.empty() || is_same || !sheet_) continue;
        close_game();
        if (column.role != ColumnRole::game)
            entries_.notify(row.line, quote_prose(row[index]) + " is new in its column, and is taken to start a game");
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

void RowReader::add_to_sheet(const Row& row, const RecordLine& turns, const StatedRules& rules) {
    const auto position = row.position();
    const std::optional<int> number = position ? std::nullopt : CellContent{row[ColumnRole::number]}.number;
    part_sheet(row, number);
    if (position) {
        const std::string turn = fmt::format("{} {} {}", row[ColumnRole::number], position->text, row.turns());
        if (std::exchange(last_turn_, turn) == turn && sheet_) return;
        if (!goes_on_at(*position, turns)) close_game();
    }
    if (!sheet_) {
        sheet_.emplace(open(row, rules));
        if (position && !leads_to(Game{sheet_->rules()}, turns, *position)) sheet_->set_up(position->text);
    }
    if (number && turns.numbers == 0) sheet_->add(lex_record_line(fmt::format("{}.", *number)), row.line);
    sheet_->add(turns, row.line);
    sheet_->add({RecordToken::Kind::comment, unguarded(row[ColumnRole::comment])}, row.line);
    // The result may stand in the last row alone.
    for (const std::size_t index : row.layout.all(ColumnRole::tag)) {
        if (row.layout.columns[index].name == "result") sheet_->add_tag({"Result", std::string{row[index]}}, row.line);
    }
}

void RowReader::refuse(const Row& row) {
    const std::string text = join_words(split_words(fmt::to_string(fmt::join(row.cells, " "))));
    if (const std::string_view error = row[ColumnRole::error]; !error.empty()) {
        close_game();
        entries_.refuse(row.line, "the row stands for an entry that was refused: " + printable(error.substr(0, 1000)));
    } else if (row.layout.position == no_column && row.layout.turns.empty() && !entries_.seen_entry) {
        entries_.add_prose(row.line, text.empty() ? "{}" : text);
    } else {
        entries_.report_prose(false);
        entries_.refuse(row.line,
                        (text.empty() ? "this" : "the row " + quote_prose(text)) + " holds no position and no game");
    }
}

void RowReader::close_game() {
    if (sheet_) sheet_->finish();
    sheet_.reset();
    entries_.report_prose(false);
}

}  // namespace merel
