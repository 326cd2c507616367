#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>

#include "protocol/record/entry_queue.hpp"
#include "protocol/record/game_builder.hpp"
#include "protocol/record/line_queue.hpp"
#include "protocol/record/position_line.hpp"

namespace merel {

// Makes entries of the tokens and positions that the readers find. It parts games at tags, results and move 1; what a
// game's tokens mean is GameBuilder's business.
class GameSplitter {
public:
    struct OpenComment {
        std::size_t line;
        std::string text;
    };

    GameSplitter(EntryQueue& entries, const Rules& rules) : entries_(entries), rules_(rules) {}

    // For the entries from here on. With a `refusal`, each of them is that fault.
    void set_rules(const Rules& rules, std::optional<Notice> refusal);

    void add(RecordLine line, LinePlace place);
    // One whole entry: the position, or a game from it if turns follow it.
    void add_position(const PositionLine& position, std::size_t line, std::span<const RecordToken> tags = {});
    // Refuses the open game, or else a new one.
    void fail(std::size_t line, std::string message);
    void close_game();

    [[nodiscard]] const Rules& rules() const { return rules_; }
    // The game of an entry with these tags.
    [[nodiscard]] Variant variant_with(std::span<const RecordToken> tags) const;
    // Null between games.
    [[nodiscard]] GameBuilder* game() { return game_ ? &*game_ : nullptr; }
    [[nodiscard]] const GameBuilder::Shape* shape() const { return game_ ? &game_->shape() : nullptr; }
    // A comment that the last line left open.
    [[nodiscard]] std::optional<OpenComment>& open_comment() { return comment_; }

private:
    [[nodiscard]] GameBuilder game_with(std::span<const RecordToken> tags, std::size_t line) const;
    [[nodiscard]] bool starts_game(const RecordToken& token, bool after_gap, bool leads_line) const;
    void add_token(const RecordToken& token, LinePlace place, bool leads_line, bool gold_token);
    void open_game(std::size_t line, std::size_t title_lines);

    EntryQueue& entries_;
    Rules rules_;
    std::optional<Notice> refusal_;
    std::optional<GameBuilder> game_;
    std::optional<OpenComment> comment_;
    std::string opening_comment_;
};

}  // namespace merel
