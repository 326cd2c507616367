#include "protocol/record/columns.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "protocol/record/lexer.hpp"
#include "protocol/record/position_line.hpp"
#include "protocol/record/stated_rules.hpp"
#include "protocol/text/unicode.hpp"

namespace merel {
namespace {

using Role = ColumnRole;

Role role_of_name(std::string name) {
    static const auto roles = [] {
        constexpr std::pair<Role, std::string_view> names[]{
            {Role::position, "position fen"},
            {Role::start, "pos board start setup startpos startposition startfen initialposition initialfen"},
            {Role::moves, "moves turns pgn movetext movelist gamemoves movesplayed history movehistory plies"},
            {Role::opening, "opening line record"},
            {Role::game, "game gameid gameno gamenumber entry match matchid"},
            {Role::move, "move turn notation san uci"},
            {Role::played, "played"},
            {Role::from, "from src"},
            {Role::to, "to dst"},
            {Role::capture, "capture captured remove removed take"},
            {Role::second_capture, "secondcapture secondcaptured capture2"},
            {Role::white, "white whitemove whitemoves"},
            {Role::black, "black blackmove blackmoves"},
            {Role::number, "# n no nr number ply logicalply moveno movenumber"},
            {Role::side, "player side colour color"},
            {Role::tag, "event site date round result gametype whiteplayer blackplayer whitename blackname"},
            {Role::comment, "comment comments note notes remark remarks"},
            {Role::error, "error"},
            {Role::unused,
             "id name label title file best bestmove bestmoves bestline pv solution solutionline answer hint legal "
             "legalmoves alternative"},
        };
        std::map<std::string_view, Role> by_name;
        for (const auto& [role, list] : names) {
            for (const std::string_view word : split_words(list)) by_name[word] = role;
        }
        return by_name;
    }();
    if (const auto found = roles.find(name); found != roles.end()) return found->second;
    if (StatedRules::is_rule(name)) return Role::rule;
    const bool is_numbered = std::erase_if(name, is_ascii_digit) > 0;
    constexpr std::array<std::string_view, 9> stems{"", "m", "move", "ply", "turn", "w", "b", "white", "black"};
    return is_numbered && std::ranges::count(stems, name) > 0 ? Role::series : Role::unknown;
}

// Some names have two meanings, and most have none, so the first cell decides.
Role role_with(const Column& column, std::string_view text) {
    const Role named = column.role;
    const std::array by_contents{Role::unknown, Role::position, Role::start, Role::moves, Role::opening,
                                 Role::game,    Role::move,     Role::to,    Role::series};
    if (std::ranges::count(by_contents, named) == 0) return named;
    const CellContent cell{text};
    if (named == Role::position) return cell.number ? Role::unused : named;
    if (cell.is_position) return Role::start;
    if (named == Role::start) return is_missing_value(text) ? named : Role::unused;
    if (named == Role::moves || named == Role::opening) return cell.number ? Role::unused : named;
    if (named == Role::move && cell.turns == 0) return side_named(text) ? Role::side : Role::number;
    if (named == Role::to) return cell.turns == 1 ? named : Role::unused;
    const bool may_hold_move = named == Role::move || (named == Role::series && !is_ascii_digit(column.name[0]));
    return cell.turns > (may_hold_move ? 2U : 1U) ? Role::opening : named;
}

// Sets the layout's `turns` and `is_sheet`.
void find_turns(Layout& layout, const Cells& cells) {
    const auto turns_in = [&](std::size_t index) { return index == no_column ? 0 : CellContent{cells[index]}.turns; };
    const auto longest = [&](Role role) {
        return layout.has(role) ? std::ranges::max(layout.all(role), {}, turns_in) : no_column;
    };
    const auto take = [&](std::vector<std::size_t> places, bool is_sheet = false) {
        layout.turns = std::move(places);
        layout.is_sheet = is_sheet;
    };
    const bool has_position = layout.position != no_column;
    const bool has_number = layout.has(Role::number);
    const std::size_t moves = longest(Role::moves);
    const std::size_t white = layout.first(Role::white);
    const std::size_t black = layout.first(Role::black);

    if (const std::size_t count = turns_in(moves); count > 0) {
        layout.has_short_games = has_number && !has_position && count <= 2 && !is_ascii_digit(cells[moves][0]);
        return take({moves}, layout.has_short_games && layout.has(Role::game));
    }
    if (layout.has(Role::played)) return take({layout.first(Role::played)}, true);
    // Beside a position, a turn without a number is more likely its answer than a part of a game.
    if (!has_position || has_number) {
        const bool has_sides = layout.all(Role::white).size() == 1 && black != no_column;
        // PlayOK's points are numbers, so only a header tells them from the move's.
        const bool may_be_numeric = has_number && !has_position && moves == no_column;
        if (has_sides &&
            (turns_in(white) == 1 || turns_in(black) == 1 || (may_be_numeric && CellContent{cells[white]}.number)))
            return take({white, black}, true);
        if (layout.has(Role::move)) return take({layout.first(Role::move)}, true);
        if (layout.has(Role::to)) return take({layout.first(Role::to)}, true);
    }
    if (moves != no_column) return take({moves});
    if (std::ranges::any_of(layout.all(Role::series), turns_in)) return take(layout.all(Role::series));
    if (has_position) return;
    if (layout.has(Role::opening)) return take({longest(Role::opening)});
    std::vector<std::size_t> single = layout.all(Role::unknown);
    std::erase_if(single, [&](std::size_t index) { return turns_in(index) != 1; });
    if (has_number && !single.empty()) take(single, single.size() <= 2);
}

}  // namespace

Column::Column(std::string_view written) : heading(written) {
    for (const char c : to_lower(plain_punctuation(written.substr(0, written.find_first_of("(["))))) {
        if (is_ascii_letter(c) || is_ascii_digit(c) || (c & 0x80) != 0) name += c;
    }
    if (trimmed(heading) == "#") name = "#";
    role = role_of_name(name);
}

CellContent::CellContent(std::string_view cell) {
    if (is_missing_value(cell)) return;
    const std::string digits = plain_number(cell.substr(0, cell.find_last_not_of(".)") + 1));
    if (!digits.empty() && digits.size() <= 6 && std::ranges::all_of(digits, is_ascii_digit))
        number = std::stoi(digits);
    is_position = is_plain_position(cell);
    if (number || is_position) return;
    const RecordLine line = lex_record_line(cell);
    is_position = (line.words > 0 || line.turns == 0) && line.tags == 0 && find_position(cell);
    // PlayOK's points are numbers, which only move numbers tell from other figures.
    const bool is_play_ok = line.numbers > 0 && line.numerals > 1 && line.words == 0 && cell.find(' ') != cell.npos;
    if (!is_position) turns = line.turns > line.words ? line.turns : is_play_ok ? line.numerals : 0;
}

bool are_own_columns(const std::vector<Column>& columns) {
    const auto has = [&](std::string_view name) { return std::ranges::count(columns, name, &Column::name) > 0; };
    return has("pliestomill") || (has("file") && has("line") && has("entry"));
}

Layout::Layout(std::vector<Column> names, Cells first_row) : columns(std::move(names)) {
    const bool is_own = are_own_columns(columns);
    first_row.resize(columns.size());
    for (std::size_t index = 0; index < columns.size(); ++index) {
        if (StatedRules::names_game(columns[index].name, first_row[index])) columns[index] = Column{"variant"};
        Role& role = columns[index].role;
        const bool is_advice = is_own && (role == Role::unknown || role == Role::move);
        role = is_advice ? Role::unused : role_with(columns[index], first_row[index]);
    }
    if (has(Role::start))
        position = std::ranges::max(all(Role::start), {}, [&](std::size_t index) { return !first_row[index].empty(); });
    if (has(Role::position) && (position == no_column || CellContent{first_row[first(Role::position)]}.is_position))
        position = first(Role::position);
    find_turns(*this, first_row);

    const bool has_moves = has(Role::moves);
    // Without numbers, only a new event or a new label before the moves shows where a sheet's next game starts.
    const bool is_unnumbered = !has(Role::number) && position == no_column;
    for (std::size_t index = 0; index < columns.size(); ++index) {
        auto& [heading, name, role] = columns[index];
        if (!turns.empty() && (index == turns.front() || index == turns.back())) continue;
        if (role == Role::white || role == Role::black) role = Role::tag;
        const bool may_be_played = role == Role::move || role == Role::to || (role == Role::opening && !has_moves);
        if (may_be_played && !is_sheet && CellContent{first_row[index]}.turns > 0) unread = heading;
        const bool is_label =
            turns.size() == 2 && index < turns[0] && role != Role::comment && is_ascii_letter(first_row[index][0]);
        const bool is_event = is_unnumbered && (is_label || name == "event" || name == "date");
        if (role == Role::game || role == Role::rule || is_event) keys.push_back(index);
    }
}

std::vector<std::size_t> Layout::all(ColumnRole role) const {
    std::vector<std::size_t> places;
    for (std::size_t index = 0; index < columns.size(); ++index) {
        if (columns[index].role == role) places.push_back(index);
    }
    return places;
}

std::size_t Layout::first(ColumnRole role) const {
    const auto found = std::ranges::find(columns, role, &Column::role);
    return found == columns.end() ? no_column : found - columns.begin();
}

}  // namespace merel
