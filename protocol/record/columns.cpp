#include "protocol/record/columns.hpp"

#include <algorithm>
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
            {Role::white, "white"},
            {Role::black, "black"},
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
Role role_with(Role named, std::string_view text) {
    const std::array by_contents{Role::unknown, Role::position, Role::start, Role::moves, Role::opening,
                                 Role::game,    Role::move,     Role::to,    Role::number};
    if (std::ranges::count(by_contents, named) == 0) return named;
    const CellContent cell{text};
    if (named == Role::position) return cell.number ? Role::unused : named;
    if (cell.is_position) return Role::start;
    if (named == Role::start) return is_missing_value(text) ? named : Role::unused;
    if (named == Role::moves || named == Role::opening) return cell.number ? Role::unused : named;
    if (named == Role::number || (named == Role::move && cell.number)) return cell.number ? Role::number : Role::unused;
    if (named == Role::move && cell.turns == 0) return Role::side;
    if (named == Role::to) return cell.turns == 1 ? named : Role::unused;
    return cell.turns > (named == Role::move ? 2U : 1U) ? Role::opening : named;
}

}  // namespace

Column::Column(std::string_view heading) {
    for (const char c : to_lower(plain_punctuation(heading.substr(0, heading.find_first_of("(["))))) {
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

Layout::Layout(std::vector<Column> names, const Cells& first_row) : columns(std::move(names)) {
    const auto cell = [&](std::size_t index) {
        return index < first_row.size() ? std::string_view{first_row[index]} : "";
    };
    const auto turns_in = [&](std::size_t index) { return CellContent{cell(index)}.turns; };
    const auto has = [&](Role role) { return !(*this)[role].empty(); };
    const auto first = [&](Role role) { return (*this)[role].front(); };
    const auto longest = [&](Role role) { return *std::ranges::max_element((*this)[role], {}, turns_in); };
    // PlayOK's points are numbers, so only a header tells them from the move's.
    const auto has_one_turn = [&](Role role) {
        const bool is_numeric =
            has(Role::number) && !position && !has(Role::moves) && CellContent{cell(first(role))}.number;
        return (*this)[role].size() == 1 && (turns_in(first(role)) == 1 || is_numeric);
    };
    const bool is_own = are_own_columns(columns);
    for (std::size_t index = 0; index < columns.size(); ++index) {
        Role& role = columns[index].role;
        role = is_own && (role == Role::unknown || role == Role::move) ? Role::unused : role_with(role, cell(index));
        places[static_cast<std::size_t>(role)].push_back(index);
    }
    if (has(Role::start))
        position = *std::ranges::max_element((*this)[Role::start], {},
                                             [&](std::size_t index) { return !cell(index).empty(); });
    if (has(Role::position) && (!position || CellContent{cell(first(Role::position))}.is_position))
        position = first(Role::position);

    // Beside a position, a turn without a number is more likely its answer than a part of a game.
    const bool has_moves = has(Role::moves) && turns_in(longest(Role::moves)) > 0;
    const bool may_be_sheet = !has_moves && (!position || has(Role::number));
    std::vector<std::size_t> single = (*this)[Role::unknown];
    std::erase_if(single, [&](std::size_t index) { return turns_in(index) != 1; });
    shape = Shape::sheet;
    if (has(Role::played) && !has_moves) {
        turns = {first(Role::played)};
    } else if (may_be_sheet && has(Role::white) && has(Role::black) &&
               (has_one_turn(Role::white) || has_one_turn(Role::black))) {
        turns = {first(Role::white), first(Role::black)};
    } else if (may_be_sheet && (has(Role::move) || has(Role::to))) {
        turns = {first(has(Role::move) ? Role::move : Role::to)};
    } else if (has(Role::moves)) {
        turns = {longest(Role::moves)};
        const bool is_move = has_moves && turns_in(turns[0]) <= 2 && !is_ascii_digit(cell(turns[0])[0]) &&
                             has(Role::number) && !position;
        if (!is_move) shape = Shape::entry;
    } else if (std::ranges::any_of((*this)[Role::series], turns_in)) {
        turns = (*this)[Role::series];
        shape = Shape::turn_cells;
    } else if (position || has(Role::opening)) {
        if (!position) turns = {longest(Role::opening)};
        shape = Shape::entry;
    } else {
        turns = single;
        if (single.empty() || single.size() > 2 || !has(Role::number)) shape = Shape::none;
    }

    for (const Role role : {Role::tag, Role::rule, Role::white, Role::black}) {
        for (const std::size_t index : (*this)[role]) {
            if (shape != Shape::sheet || std::ranges::count(turns, index) == 0) tags.push_back(index);
        }
    }
    for (const Role role : {Role::opening, Role::move, Role::to}) {
        const bool is_read = has(role) && !turns.empty() && (columns[turns[0]].role == role || has(Role::moves));
        if (has(role) && !is_read && turns_in(first(role)) > 0) unread = columns[first(role)].name;
    }
    for (std::size_t index = 0; shape == Shape::sheet && index < columns.size(); ++index) {
        const Role role = columns[index].role;
        // Without numbers, only a new event or a new label before the moves shows where the next game starts.
        const bool is_label = turns.size() == 2 && index < turns[0] && role != Role::comment && !cell(index).empty() &&
                              !is_ascii_digit(cell(index)[0]);
        const bool is_event = role == Role::tag && columns[index].name != "result";
        if (role == Role::game || role == Role::rule || ((is_label || is_event) && !has(Role::number) && !position))
            keys.push_back(index);
    }
}

}  // namespace merel
