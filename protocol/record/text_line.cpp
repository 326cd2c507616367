#include "protocol/record/text_line.hpp"

#include <algorithm>
#include <utility>

namespace merel {
namespace {

using LineToken = RecordToken::Kind;

// From the first cell of turns to the end of the last; empty if there is none. A colon ends a label.
std::string_view cells_of_turns(std::string_view text) {
    std::size_t begin = text.size();
    std::size_t end = text.size();
    for (std::size_t at = 0, next = 0; at < text.size(); at = next + 1) {
        next = text.find_first_of(at < begin ? "\t|;,{(:" : "\t|;,{(", at);
        if (next == text.npos || text[next] == '{' || text[next] == '(') next = text.size();
        const RecordLine cell = lex_record_line(text.substr(at, next - at));
        const bool is_text = (cell.words > 0 && cell.numbers == 0) || text.substr(next).starts_with(':');
        if (cell.turns == 0 || is_text) continue;
        begin = std::min(begin, at);
        end = next;
    }
    return text.substr(begin, end - begin);
}

}  // namespace

std::optional<Tag> parse_setting(std::string_view line) {
    const auto colon = line.find(':');
    // Titles have colons too, and "Rules:" may head anything.
    const bool names_rule =
        colon < 50 && StatedRules::is_rule(line.substr(0, colon)) && squeezed_name(line.substr(0, colon)) != "rules";
    const auto equals = names_rule ? colon : line.find('=');
    if (equals == line.npos && !equals_ignoring_case(first_word(line), "setoption")) return std::nullopt;
    const auto all_words = split_words(line.substr(0, equals));
    Words words = all_words;
    if (take_word(words, "setoption")) take_word(words, "name");
    if (words.empty() || words[0].size() < 3 || (equals != line.npos && words.size() > 1)) return std::nullopt;
    const std::string name{std::exchange(words, words.subspan(1)).front()};
    take_word(words, "value");
    const std::string_view value = equals == line.npos ? text_of(words) : trimmed(line.substr(equals + 1));
    if (name.find_first_of("{[,;") != name.npos || lex_record_line(value).turns > 0 || find_position(value))
        return std::nullopt;
    return Tag{name, std::string{value}};
}

bool strip_cells(RecordLine& turns, std::string_view text) {
    const bool has_more =
        turns.words > 0 || (turns.turns > 0 && turns.numerals > 0) || text.find_first_of(":#") != text.npos;
    const std::string_view cells = has_more && turns.tags == 0 && !turns.gold_token ? cells_of_turns(text) : "";
    if (cells.empty()) return false;
    const std::string_view label = text.substr(0, cells.data() - text.data());
    const std::string_view note = text.substr(label.size() + cells.size());
    const RecordLine before = lex_record_line(label);
    const RecordLine after = lex_record_line(note);
    const std::size_t count = lex_record_line(cells).turns;

    const bool is_named = before.words + before.turns > 0 || label.starts_with('#');
    const bool has_label = is_named && before.numbers == 0 && (count > 1 || label.ends_with(':'));
    // After a comma, words may as well end a sentence; and one word may be a mistyped turn.
    const bool is_row = note.starts_with('\t') || count > 2 || before.numbers + before.numerals > 0;
    const bool is_slip = after.words == 1 && (count == 1 || (note.size() <= 4 && is_ascii_digit(note.back())));
    const bool has_note = after.words + after.numerals > 0 && after.numbers == 0 && is_row && !is_slip;
    if (!has_label && !has_note) return false;
    if (has_note) text.remove_suffix(note.size());
    turns = lex_record_line(text.substr(has_label ? label.size() : 0));
    if (has_note) turns.tokens.push_back({LineToken::comment, std::string{note.substr(1)}});
    // "Round 2: b4 d2" may label a part of a game, but "Main line: d6 f4" and "Game 2: b4 d2" do not.
    const bool names_game = has_label && (before.numerals == 0 || to_lower(label).starts_with("game"));
    return count > 2 || (count == 2 && names_game);
}

bool is_prose(const RecordLine& line, const GameBuilder::Shape* game) {
    if (line.tokens.empty() || line.tags > 0 || line.gold_token || (game != nullptr && game->depth > 0)) return false;
    const RecordToken& first = line.tokens.front();
    const LineToken last = line.tokens.back().kind;
    const bool has_turns = game != nullptr && game->turns > 0;
    if (first.kind == LineToken::comment || first.kind == LineToken::result) return false;
    if (first.kind == LineToken::word) return line.words >= line.turns || (has_turns && line.words > 1);
    if (first.kind == LineToken::number) {
        const bool is_next = game != nullptr && first.number > game->number;
        return is_next ? line.words > 1 && line.turns + line.numerals == 0 : line.words > line.turns + line.numerals;
    }
    // PlayOK's points are numbers, which only move numbers tell from other figures.
    if (first.is_numeric() && line.turns == 0) {
        const bool may_count = has_turns && static_cast<std::size_t>(first.number) <= game->turns + 1;
        return game == nullptr || (has_turns && !game->numeric && (line.words > 0 || !may_count));
    }
    if (line.words == 0)
        return first.kind == LineToken::close_variation ||
               (game == nullptr && first.kind != LineToken::turn && line.turns == 0);
    // "b6 looks wrong to me"
    const bool lacks_number = has_turns && game->number && line.numbers + line.numerals == 0;
    return line.turns == 0 || (lacks_number && last != LineToken::result) || last == LineToken::glyph ||
           (line.words > 1 && line.words >= line.turns);
}

std::string take_remark(RecordLine& line) {
    auto& tokens = line.tokens;
    const auto ends_turns = [](const RecordToken& token) {
        return token.kind == LineToken::word || token.kind == LineToken::result ||
               token.kind == LineToken::open_variation;
    };
    const auto end = std::ranges::find_if(tokens, ends_turns);
    const auto word = std::ranges::find(tokens, LineToken::word, &RecordToken::kind);
    if (word == tokens.end() || end == tokens.begin() || end->kind == LineToken::open_variation) return {};
    std::string remark = word->value;
    const RecordLine rest = lex_record_line(remark);
    if (end->kind == LineToken::word) {
        if (rest.words <= std::max<std::size_t>(rest.turns, 1) || rest.numbers > 0) return {};
        tokens.erase(end, tokens.end() - (tokens.back().kind == LineToken::result ? 1 : 0));
        return remark;
    }
    if (end[1].kind == LineToken::number || end[1].is_tag()) return {};
    const bool says_more = rest.turns > 0 || end[1].kind == LineToken::turn || find_position(remark);
    tokens.erase(end + 1, tokens.end());
    return says_more ? remark : "";
}

}  // namespace merel
