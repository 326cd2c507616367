#include "protocol/record/rows/cell.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "protocol/notation/rule_table.hpp"
#include "protocol/record/line_kind.hpp"
#include "protocol/text/unicode.hpp"
#include "protocol/text/words.hpp"

namespace merel {
namespace {

ColumnRole role_of_column(std::string_view name) {
    static const auto roles = [] {
        constexpr std::pair<ColumnRole, std::string_view> names[]{
            {ColumnRole::position, "position fen"},
            {ColumnRole::start, "pos board start setup startpos startposition startfen initialposition initialfen"},
            {ColumnRole::moves, "moves turns pgn movetext movelist gamemoves movesplayed game"},
            {ColumnRole::opening, "opening line record"},
            {ColumnRole::move, "move turn played"},
            {ColumnRole::side, "white black"},
            {ColumnRole::number, "# n no nr number ply moveno movenumber"},
            {ColumnRole::tag,
             "event site date round result variant flying nmoverule nomilllimit countplacements fullboard"},
            {ColumnRole::comment, "comment comments note notes remark remarks"},
            {ColumnRole::unused,
             "id name label title player file error best bestmove bestmoves bestline pv solution solutionline answer "
             "hint legal legalmoves alternative"},
        };
        std::map<std::string_view, ColumnRole> by_name;
        for (const auto& [role, list] : names) {
            for (const std::string_view word : split_words(list)) by_name[word] = role;
        }
        return by_name;
    }();
    const auto found = roles.find(name);
    return found == roles.end() ? ColumnRole::unknown : found->second;
}

// A cell may hold the lines of a whole PGN game.
RecordLine lex_cell(std::string_view text) {
    RecordLine whole;
    while (!text.empty()) {
        const auto end = std::min(text.find('\n'), text.size());
        RecordLine line = lex_record_line(text.substr(0, end));
        std::move(line.tokens.begin(), line.tokens.end(), std::back_inserter(whole.tokens));
        whole.gold_token = whole.gold_token || line.gold_token;
        std::size_t next = end;
        if (line.open_comment) {
            next = text.find('}', end);
            if (next == std::string_view::npos) {
                whole.tokens.push_back({RecordToken::Kind::word, "{" + *line.open_comment});
                break;
            }
            whole.tokens.push_back(
                {RecordToken::Kind::comment, line.open_comment->append(text.substr(end, next - end))});
        }
        text.remove_prefix(std::min(next + 1, text.size()));
    }
    return whole;
}

}  // namespace

Column::Column(std::string_view heading) {
    for (const char c : to_lower(plain_punctuation(heading.substr(0, heading.find_first_of("(["))))) {
        if ((c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || (c & 0x80) != 0) name += c;
    }
    if (name.empty()) name = heading.find('#') == std::string_view::npos ? "-" : "#";
    role = role_of_column(name);
}

std::optional<std::string> Column::series() const {
    std::string stem = name;
    if (std::erase_if(stem, [](char c) { return c >= '0' && c <= '9'; }) == 0) return std::nullopt;
    return stem;
}

Cell::Cell(std::string_view contents, Column heading)
    : column(std::move(heading)), text(text_of(split_words(contents))) {
    if (text.empty()) return;
    position = find_position(text);
    if (position) return;
    tokens = lex_cell(text);
    const TokenCounts counts = count_tokens(tokens);
    // PlayOK's points are numbers, which only move numbers tell from other figures.
    const bool play_ok =
        counts.numbers > 0 && counts.numeric_turns > 1 && counts.words == 0 && text.find(' ') != text.npos;
    turns = counts.real_turns > 0 || !play_ok ? counts.real_turns : counts.numeric_turns;
    words = counts.words;
}

std::optional<int> Cell::number() const {
    const auto end = text.find_last_not_of(".)") + 1;
    const auto digits = std::string_view{text}.substr(0, end);
    if (digits.empty() || digits.size() > 6 || digits.find_first_not_of("0123456789") != digits.npos)
        return std::nullopt;
    return std::stoi(text);
}

const Cell* Row::find(std::string_view name) const {
    const auto found = std::find_if(cells.begin(), cells.end(),
                                    [&](const Cell& cell) { return cell.column.name == name && !cell.text.empty(); });
    return found == cells.end() ? nullptr : &*found;
}

bool Row::has_position() const {
    return std::any_of(cells.begin(), cells.end(), [](const Cell& cell) { return cell.position.has_value(); });
}

bool Row::has_content() const {
    return std::any_of(cells.begin(), cells.end(), [](const Cell& cell) {
        const ColumnRole role = cell.column.role;
        return cell.position || (cell.holds_turns() && role != ColumnRole::unused && role != ColumnRole::comment &&
                                 role != ColumnRole::tag);
    });
}

std::string unguarded_text(const Cell& cell) {
    const bool guarded =
        cell.text.starts_with('\'') && cell.text.find_first_of("=+-@") == cell.text.find_first_not_of(' ', 1);
    return cell.text.substr(guarded && cell.text.size() > 1 ? 1 : 0);
}

std::vector<RecordToken> tags_of(const Row& row) {
    std::vector<RecordToken> tags;
    for (const Cell& cell : row.cells) {
        const bool is_tag = cell.column.role == ColumnRole::tag || cell.column.role == ColumnRole::side;
        if (!is_tag || cell.text.empty()) continue;
        std::string name = cell.column.name == "nomilllimit" ? "nmoverule" : cell.column.name;
        std::string value = unguarded_text(cell);
        if (const RuleField* rule = find_rule(name); rule != nullptr && rule->on != nullptr) {
            if (to_lower(value) == "yes" || to_lower(value) == "no") value = to_lower(value) == "yes" ? "on" : "off";
        }
        name[0] = static_cast<char>(name[0] - 'a' + 'A');
        tags.push_back({RecordToken::Kind::tag, std::move(name), std::move(value)});
    }
    return tags;
}

}  // namespace merel
