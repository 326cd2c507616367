#include "protocol/record/plain_reader.hpp"

#include <algorithm>

#include "protocol/record/line_kind.hpp"
#include "protocol/record/rows/cell.hpp"
#include "protocol/text/words.hpp"

namespace merel {
namespace {

// A table of one column has no delimiter to show what it is.
bool heads_column_of_games(std::string_view line) {
    const ColumnRole role = Column{line}.role;
    return line.find(':') == std::string_view::npos && (role == ColumnRole::moves || role == ColumnRole::opening);
}

}  // namespace

void PlainReader::read(LineQueue& lines) {
    const InputLine& line = *lines.peek();
    if (is_remark_line(line.plain)) return read_remark(line);
    const auto page_foot = gold_token_ ? to_lower(line.plain).find("quick jump") : std::string::npos;
    const std::string_view text =
        page_foot == std::string::npos ? line.text : std::string_view{line.plain}.substr(0, page_foot);
    if (read_position(line, text) || read_setting(line)) return;

    RecordLine tokens = lex_without_label(text);
    const TokenCounts counts = count_tokens(tokens);
    in_page_foot_ = in_page_foot_ && counts.real_turns == 0;
    if (in_page_foot_) return;
    in_column_ =
        (in_column_ && !line.place.after_gap) || (counts.lettered_turns == 0 && heads_column_of_games(line.plain));
    gold_token_ = gold_token_ || tokens.gold_token;
    const GameBuilder::Shape* const game = games_.shape();
    if (is_prose(tokens, game) || (game != nullptr && is_about_game(tokens, *game))) {
        read_prose(line, text, tokens);
    } else {
        if (counts.lettered_turns + counts.numeric_turns > 0) settings_.end_block();
        if (numbers_first_reply(tokens, lines)) tokens.tokens.front().text = "1...";
        check_turns_under_position(tokens, line.place.number);
        const bool headed = game != nullptr && !game->numbered && game_heading_line_ > game->last_turn_line;
        lists_.read(std::move(tokens), line.place, in_column_ || headed || line.plain.starts_with("- "));
    }
    if (page_foot == std::string::npos) return;
    games_.close_game();
    static_cast<void>(entries_.take_title(longest_page_head));
    in_page_foot_ = true;
}

void PlainReader::read_remark(const InputLine& line) {
    // "#12" is a label if a position follows it.
    if (line.plain.starts_with('#') && line.plain.find_first_of("0123456789") == 1) {
        read_position(line, line.text);
        return;
    }
    const std::string text = line.plain.substr(std::min(line.plain.find_first_not_of("#%/ "), line.plain.size()));
    if (to_lower(first_word(text)) == "game") game_heading_line_ = line.place.number;
    if (line.plain.starts_with("## ") || line.plain.starts_with("### ")) {
        if (const auto position = find_position(text); position && position->is_sound()) {
            entries_.notify(Notice{line.place.number, "a heading is a remark, so its position is left out"});
        }
    }
}

// Placements are legal from most positions, so only the writer knows which was meant.
void PlainReader::check_turns_under_position(const RecordLine& turns, std::size_t line) {
    const TokenCounts counts = count_tokens(turns);
    if (!position_ || line != position_line_ + 1 || counts.real_turns == 0 || counts.numbers > 0) return;
    GameBuilder game{{.variant = games_.rules().variant}, line};
    game.set_up(*position_);
    if (!game.position_after(turns)) return;
    entries_.notify(Notice{line,
                           "these turns are taken as a game from the start; to play them from the position "
                           "above, put them on its line"});
}

bool PlainReader::read_position(const InputLine& line, std::string_view text) {
    const auto position = line.plain.starts_with(';') ? std::nullopt : find_position(text);
    if (!position) return false;
    settings_.end_block();
    games_.add_position(*position, line.place.number);
    const Result<Setup> setup = position->setup_in(games_.rules().variant);
    position_ = setup && position->moves.empty() ? std::optional{*setup} : std::nullopt;
    position_line_ = line.place.number;
    return true;
}

bool PlainReader::read_setting(const InputLine& line) {
    if (in_page_foot_ || !settings_.read(line.plain, line.place.number)) return false;
    if (settings_.waiting_line() != 0) games_.close_game();
    games_.set_rules(settings_.rules(), settings_.refusal());
    return true;
}

void PlainReader::read_prose(const InputLine& line, std::string_view text, const RecordLine& tokens) {
    if (entries_.prose().size() == longest_page_head) {
        games_.close_game();
        entries_.report_prose();
    }
    const TokenCounts counts = count_tokens(tokens);
    const bool after_game = games_.game() != nullptr || entries_.last_was_game();
    Prose::Kind kind = entries_.prose().empty() ? Prose::Kind::stray : entries_.prose().back().kind;
    if (line.place.after_gap && expects_prose_ && !in_fence_) {
        kind = Prose::Kind::remark;
    } else if (kind == Prose::Kind::stray && after_game &&
               (line.place.after_gap || (counts.real_turns > 0 && counts.words > 1))) {
        kind = Prose::Kind::closing;
    }
    entries_.add_prose(line.place.number, text, kind);
}

// "1. f4" under "1. c4" is Black's turn if move 2 follows, and otherwise the next of a list of openings.
bool PlainReader::numbers_first_reply(const RecordLine& tokens, LineQueue& lines) const {
    const GameBuilder::Shape* const game = games_.shape();
    if (game == nullptr || game->turns != 1 || lines.peek()->place.after_gap || count_tokens(tokens).real_turns == 0) {
        return false;
    }
    const auto is_number = [](const RecordLine& line, std::size_t index, int number) {
        return index < line.tokens.size() && line.tokens[index].kind == RecordToken::Kind::number &&
               line.tokens[index].number == number;
    };
    if (!is_number(tokens, 0, 1) || tokens.tokens.size() != 2) return false;
    const InputLine* const next = lines.peek(1);
    return next != nullptr && is_number(lex_record_line(next->text), 0, 2);
}

void PlainReader::read_fence() {
    in_fence_ = !in_fence_;
    expects_prose_ = true;
    if (in_fence_) entries_.excuse_prose();
}

void PlainReader::finish() {
    if (settings_.waiting_line() == 0) return;
    entries_.refuse(settings_.waiting_line(),
                    "no game follows these settings; put them above the game that they are for");
}

}  // namespace merel
