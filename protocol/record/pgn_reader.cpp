#include "protocol/record/pgn_reader.hpp"

#include <utility>

#include "protocol/record/line_kind.hpp"
#include "protocol/text/words.hpp"

namespace merel {

// A forgotten } must not swallow the games after it.
bool PgnReader::ends_stray_comment(const InputLine& line) const {
    if (line.plain.starts_with('[')) {
        const auto tokens = lex_record_line(line.text).tokens;
        return !tokens.empty() && tokens[0].kind == RecordToken::Kind::tag &&
               (line.place.after_gap || to_lower(tokens[0].text) == "event");
    }
    if ((games_.shape() != nullptr && games_.shape()->tagged) || line.plain.find('}') < line.plain.find('{'))
        return false;
    return (line.place.after_gap && line.plain.starts_with("1.")) || find_position(line.text).has_value();
}

void PgnReader::abandon_comment() {
    const auto comment = std::exchange(games_.open_comment(), std::nullopt);
    if (!comment) return;
    games_.fail(comment->line, "the comment that opens here is never closed with }");
    games_.close_game();
}

bool PgnReader::read_comment(const InputLine& line) {
    auto& comment = games_.open_comment();
    if (comment && ends_stray_comment(line)) abandon_comment();
    if (!comment) return false;
    const auto close = line.text.find('}');
    if (comment->text.size() <= max_record_bytes) comment->text.append(" ").append(line.text, 0, close);
    if (close == std::string::npos) return true;
    RecordLine rest = lex_record_line(std::string_view{line.text}.substr(close + 1));
    rest.tokens.insert(rest.tokens.begin(), {RecordToken::Kind::comment, std::move(comment->text)});
    games_.add(std::move(rest), line.place);
    return true;
}

bool PgnReader::is_in_game(const InputLine& line) const {
    const GameBuilder* const game = games_.game();
    return game != nullptr && game->first_line() == first_line_ && !(line.place.after_gap && game->shape().move_text);
}

bool PgnReader::read(const InputLine& line) {
    if (!line.plain.starts_with('[') && !is_in_game(line)) return false;
    RecordLine tokens = lex_without_label(line.text);
    const TokenCounts counts = count_tokens(tokens);
    if (counts.tags == 0) {
        // Words may be a position, a remark or the next game's title.
        if (!is_in_game(line) || counts.words > 0 || is_remark_line(line.plain) || is_prose(tokens, games_.shape())) {
            return false;
        }
    }
    games_.add(std::move(tokens), line.place);
    if (games_.game() != nullptr && games_.shape()->tagged) first_line_ = games_.game()->first_line();
    return true;
}

}  // namespace merel
