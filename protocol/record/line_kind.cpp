#include "protocol/record/line_kind.hpp"

#include <algorithm>

#include "protocol/notation/notation.hpp"
#include "protocol/text/words.hpp"

namespace merel {
namespace {

bool starts_with_number_sign(std::string_view text) {
    const auto digit = text.find_first_not_of(' ', 1);
    if (!text.starts_with('#') || digit == std::string_view::npos || text[digit] < '0' || text[digit] > '9')
        return false;
    const auto end = text.find_first_not_of("0123456789", digit);
    return digit == 1 || (end != std::string_view::npos && text[end] == ':');
}

}  // namespace

TokenCounts count_tokens(const RecordLine& line) {
    using Kind = RecordToken::Kind;
    TokenCounts counts;
    int depth = 0;
    for (const RecordToken& token : line.tokens) {
        depth += (token.kind == Kind::open_variation ? 1 : 0) - (token.kind == Kind::close_variation ? 1 : 0);
        if (token.kind == Kind::tag || token.kind == Kind::broken_tag) ++counts.tags;
        if (token.kind == Kind::number) ++counts.numbers;
        if (token.kind == Kind::word) ++counts.words;
        if (token.kind != Kind::turn) continue;
        ++(token.is_numeric() ? counts.numeric_turns : counts.lettered_turns);
        if (depth <= 0 && parse_point(std::string_view{token.text}.substr(0, 2))) ++counts.real_turns;
        counts.large_number = counts.large_number || token.number > point_count;
    }
    return counts;
}

bool is_prose(const RecordLine& line, const GameBuilder::Shape* game) {
    using Kind = RecordToken::Kind;
    const TokenCounts counts = count_tokens(line);
    if (line.tokens.empty() || counts.tags > 0 || line.gold_token || (game != nullptr && game->depth > 0)) return false;
    const RecordToken& first = line.tokens.front();
    if (first.kind == Kind::number) {
        const bool continues = game != nullptr && (first.number > 1 || game->tagged);
        return !continues && counts.words > 0 && counts.lettered_turns + counts.numeric_turns == 0;
    }
    if (game != nullptr && first.kind != Kind::word && (!first.is_numeric() || game->numeric || counts.words == 0)) {
        return false;
    }
    if (counts.words == 0)
        return counts.lettered_turns == 0 && (counts.large_number || counts.numeric_turns == 0) &&
               first.kind != Kind::comment && first.kind != Kind::result;
    return counts.words + (first.kind == Kind::word ? 1 : 0) > counts.lettered_turns;
}

bool is_about_game(const RecordLine& line, const GameBuilder::Shape& game) {
    const TokenCounts counts = count_tokens(line);
    if (game.turns == 0 || game.depth > 0 || counts.tags > 0 || counts.words == 0 || line.gold_token) return false;
    const RecordToken& first = line.tokens.front();
    if (first.kind == RecordToken::Kind::number) {
        return counts.words > counts.lettered_turns + 1 && static_cast<std::size_t>(first.number) <= game.turns / 2;
    }
    const bool asks = line.tokens.back().kind == RecordToken::Kind::glyph;
    return first.kind == RecordToken::Kind::turn && !first.is_numeric() &&
           (counts.words > counts.lettered_turns || asks);
}

bool is_remark_line(std::string_view line) {
    return line.starts_with('%') || line.starts_with("//") || line.starts_with('#');
}

std::size_t find_remark(std::string_view line) {
    for (std::size_t at = 1; (at = line.find_first_of("#;/", at)) != std::string_view::npos; ++at) {
        const std::string_view rest = line.substr(at);
        if (line[at - 1] != ' ' && (line[at - 1] != '\t' || rest[0] != '#')) continue;
        // A spreadsheet's #N/A and #VALUE! are cells.
        if (rest.starts_with('#') && rest.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ/", 1) > 3 && rest.size() > 3)
            continue;
        if (rest[0] == '/' ? rest.starts_with("//") : !starts_with_number_sign(rest)) return at - 1;
    }
    return std::string_view::npos;
}

void mark_move_numbers(RecordLine& line, const GameBuilder::Shape* game) {
    using Kind = RecordToken::Kind;
    const bool lettered_line = count_tokens(line).lettered_turns > 0;
    if (!lettered_line && (game == nullptr || !game->lettered)) return;
    bool after_number = false;
    for (RecordToken& token : line.tokens) {
        const bool bare = token.kind == Kind::turn && token.number > 0 && !after_number;
        if (bare) token = {Kind::number, token.text + ".", {}, token.number};
        // The next game may be in PlayOK's numbers.
        if (!lettered_line && (token.kind == Kind::result || (token.kind == Kind::number && token.number == 1))) return;
        after_number = token.kind == Kind::number;
    }
}

RecordLine lex_without_label(std::string_view text) {
    RecordLine line = lex_record_line(text);
    auto colon = text.find_first_of(":{[;#");
    if (colon != std::string_view::npos && starts_with_number_sign(text.substr(colon))) {
        colon = text.find_first_of(":{[;#", colon + 1);
    }
    if (colon == std::string_view::npos || text[colon] != ':' || line.tokens.empty()) return line;
    const auto is_lower = [](std::string_view part) { return to_lower(part) == part; };
    // "A1: d6 a7" names an opening, as its capital shows.
    const bool is_code = colon == 2 && !is_lower(text.substr(0, colon)) && is_lower(text.substr(colon, 4)) &&
                         count_tokens(line).real_turns > 2;
    if (line.tokens.front().kind != RecordToken::Kind::word && !is_code) return line;
    RecordLine rest = lex_record_line(text.substr(colon + 1));
    rest.label = text.substr(0, colon);
    const TokenCounts counts = count_tokens(rest);
    return counts.words == 0 && counts.lettered_turns > 0 ? rest : line;
}

}  // namespace merel
