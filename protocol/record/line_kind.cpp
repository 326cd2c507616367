#include "protocol/record/line_kind.hpp"

namespace merel {

TokenCounts count_tokens(const RecordLine& line) {
    using Kind = RecordToken::Kind;
    TokenCounts counts;
    for (const RecordToken& token : line.tokens) {
        if (token.kind == Kind::tag || token.kind == Kind::broken_tag) ++counts.tags;
        if (token.kind == Kind::number) ++counts.numbers;
        if (token.kind == Kind::word) ++counts.words;
        if (token.kind != Kind::turn) continue;
        ++(token.is_numeric() ? counts.numeric_turns : counts.lettered_turns);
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

RecordLine lex_without_label(std::string_view text) {
    RecordLine line = lex_record_line(text);
    const auto colon = text.find_first_of(":{[;#");
    if (colon == std::string_view::npos || text[colon] != ':' || line.tokens.empty() ||
        line.tokens.front().kind != RecordToken::Kind::word) {
        return line;
    }
    RecordLine rest = lex_record_line(text.substr(colon + 1));
    const TokenCounts counts = count_tokens(rest);
    return counts.words == 0 && counts.lettered_turns > 0 ? rest : line;
}

}  // namespace merel
