#include "protocol/record/game_splitter.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "protocol/notation/foreign_position.hpp"
#include "protocol/record/line_kind.hpp"
#include "protocol/record/tags.hpp"

namespace merel {

void GameSplitter::set_rules(const Rules& rules, std::optional<Notice> refusal) {
    rules_ = rules;
    refusal_ = std::move(refusal);
}

GameBuilder GameSplitter::game_with(std::span<const RecordToken> tags, std::size_t line) const {
    GameBuilder trial{rules_, line};
    for (const RecordToken& tag : tags) trial.add(tag, line);
    return trial;
}

Variant GameSplitter::variant_with(std::span<const RecordToken> tags) const {
    return tags.empty() ? rules_.variant : game_with(tags, 0).game().rules().variant;
}

void GameSplitter::add(RecordLine line, LinePlace place) {
    mark_move_numbers(line, shape());
    for (RecordToken& token : line.tokens) {
        // "1. c4 1. f4" numbers both turns of a move.
        const bool first_reply =
            game_ && shape()->turns == 1 && shape()->depth == 0 && shape()->last_turn_line == place.number;
        if (token.kind == RecordToken::Kind::number && token.number == 1 && first_reply && !shape()->ended) {
            token.text = "1...";
        }
        add_token(token, place, &token == line.tokens.data(), line.gold_token);
    }
    comment_.reset();
    if (line.open_comment) comment_ = {place.number, std::move(*line.open_comment)};
}

bool GameSplitter::starts_game(const RecordToken& token, bool after_gap, bool leads_line) const {
    using Kind = RecordToken::Kind;
    if (!game_) return true;
    const GameBuilder::Shape& shape = game_->shape();
    if (token.kind == Kind::tag || token.kind == Kind::broken_tag) {
        const bool repeated = game_->has_tag(token.text) && (after_gap || to_lower(token.text) == "event");
        return shape.move_text || repeated || (game_->has_setup() && gives_setup({token.text, token.value}));
    }
    if (token.kind != Kind::number || token.number != 1 || token.is_continuation()) {
        return shape.ended && (token.kind == Kind::turn || token.kind == Kind::number);
    }
    return shape.ended || (shape.turns > 0 && (shape.depth == 0 || (leads_line && after_gap && !shape.tagged)));
}

void GameSplitter::add_token(const RecordToken& token, LinePlace place, bool leads_line, bool gold_token) {
    using Kind = RecordToken::Kind;
    if (!game_ && token.kind == Kind::result) return;
    if (!game_ && token.kind == Kind::comment) {
        opening_comment_ = token.text;
        return;
    }
    if (starts_game(token, place.after_gap, leads_line)) {
        open_game(place.number, gold_token ? longest_page_head : longest_title);
    } else if (game_->shape().ended && token.kind != Kind::comment) {
        // Words such as "(on time)" may follow a result.
        if (token.kind == Kind::capture || recognise_position(token.text)) {
            entries_.notify(
                Notice{place.number, fmt::format("{} follows a result, and is left out", quote(token.text))});
        }
        return;
    } else if (!entries_.prose().empty() && token.kind != Kind::comment) {
        const Prose prose = entries_.take_title(longest_page_head);
        game_->play_pending();
        game_->fail(prose.line, fmt::format("{} stands inside a game and is not a turn; put remarks in {{braces}}",
                                            quote(prose.text)));
    }
    game_->add(token, place.number);
}

void GameSplitter::add_position(const PositionLine& position, std::size_t line, std::span<const RecordToken> tags) {
    using Kind = RecordToken::Kind;
    RecordLine turns = lex_record_line(position.moves);
    const Result<Setup> setup = position.setup_in(variant_with(tags));
    const bool is_game = setup && std::any_of(turns.tokens.begin(), turns.tokens.end(),
                                              [](const RecordToken& token) { return token.kind != Kind::comment; });
    close_game();
    if (!is_game) opening_comment_.clear();
    // In a list of positions, text further down is more likely a damaged entry than a title.
    const Prose title = entries_.take_title(entries_.seen_entry() ? 0 : longest_title);
    entries_.expect_entry_after(line);
    if (!setup) {
        // In a game that Merel does not play, it is not the position that is at fault.
        const std::optional<Entry> fault = game_with(tags, line).take_fault();
        return entries_.push(Entry{line, fault ? fault->record.error() : setup.error(), true, title.line});
    }

    open_game(line, 0);
    game_->set_title(is_game ? title.text : "", title.line);
    for (const RecordToken& tag : tags) game_->add(tag, line);
    // Sanmill imports only its own form, so a game that came from there keeps it.
    const bool from_sanmill = recognise_position(position.text) == PositionFormat::sanmill;
    game_->set_up(*setup, from_sanmill ? join_words(split_words(position.text)) : "");
    for (const RecordToken& token : turns.tokens) {
        game_->add(token.kind == Kind::tag ? RecordToken{Kind::word, token.text} : token, line);
    }
    if (is_game) return close_game();
    std::optional<Entry> entry = std::exchange(game_, std::nullopt)->finish();
    entry->is_position = true;
    entries_.push(std::move(entry));
}

void GameSplitter::fail(std::size_t line, std::string message) {
    if (!game_) open_game(line, longest_title);
    game_->fail(line, std::move(message));
}

void GameSplitter::open_game(std::size_t line, std::size_t title_lines) {
    close_game();
    const Prose title = entries_.take_title(title_lines);
    game_.emplace(rules_, line);
    game_->set_title(title.text, title.line);
    game_->add({RecordToken::Kind::comment, std::exchange(opening_comment_, {})}, line);
    if (refusal_) game_->fail(line, fmt::format("{} (line {})", refusal_->message, refusal_->line));
}

void GameSplitter::close_game() {
    if (!game_) return;
    entries_.notify(game_->drop_half_turn());
    entries_.notify(game_->ignored_rule());
    entries_.push(game_->finish());
    game_.reset();
}

}  // namespace merel
