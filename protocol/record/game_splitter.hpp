#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "protocol/record/game_builder.hpp"
#include "protocol/record/line_queue.hpp"

namespace merel {

// Parts lines of move text into games: at tags, results and the first move number. Lines without numbers have no such
// marks: "d6 f4" above "b4 d2 a1 d2-d1" is one game, above "d6 d2" it is a book, and above "b4 d2" it could be either.
class GameSplitter {
public:
    // `rules` must outlive it, and may change between games.
    GameSplitter(EntryQueue& entries, const StatedRules& rules, std::optional<InputFormat> format)
        : entries_(entries), rules_(rules), format_(format) {}

    // An `item` has a label or a bullet, and so starts a game if it can.
    void read(RecordLine turns, const InputLine& line, bool is_item = false);
    // Decides about the lines without numbers that wait. `goes_on` if the next line can only continue a game.
    void end_lines(bool goes_on = false);
    void close_game();
    // Refuses the open game, or else a new one.
    void fail(std::size_t line, std::string message);

    // Null between games.
    [[nodiscard]] const GameBuilder::Shape* shape() const { return game_ ? &game_->shape() : nullptr; }

private:
    [[nodiscard]] bool can_open_game(const RecordLine& turns) const;
    [[nodiscard]] bool starts_game(const RecordToken& token, bool after_gap) const;
    bool take_game_number(RecordLine& turns, const InputLine& line);
    void add(RecordLine& turns, std::size_t line, bool after_gap);

    EntryQueue& entries_;
    const StatedRules& rules_;
    std::optional<InputFormat> format_;  // `lines` also once the file has turned out to be a book
    std::optional<GameBuilder> game_;
    std::string opening_comment_;
    std::vector<std::pair<std::size_t, RecordLine>> run_;  // the open game's first line, and those that wait
    int next_game_number_ = 0;                             // in a list whose numbers count games and not moves
};

}  // namespace merel
