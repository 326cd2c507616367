#pragma once

#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

#include "protocol/record/game_splitter.hpp"

namespace merel {

// Reads lines of turns, where often nothing marks the end of a game. "d6 f4" above "b4 d2" is one game, but above
// "d6 d2" it is an opening book, with a game on each line.
class ListReader {
public:
    ListReader(EntryQueue& entries, GameSplitter& games) : entries_(entries), games_(games) {}

    // An `item` of a column or of a list with bullets is more likely a game than part of one.
    void read(RecordLine line, LinePlace place, bool item = false);
    // Whether the open game may yet turn out to be a book, so that its fault must wait.
    [[nodiscard]] bool is_undecided(std::size_t line) const { return !run_.empty() && run_.back().first == line; }

private:
    [[nodiscard]] bool is_game_by_itself(const RecordLine& line) const;
    [[nodiscard]] bool has_label_of_game(const RecordLine& line) const;
    [[nodiscard]] bool starts_game(const RecordLine& line, LinePlace place);
    [[nodiscard]] bool run_is_book() const;
    void extend_run(RecordLine line, LinePlace place);

    EntryQueue& entries_;
    GameSplitter& games_;
    // The open game's lines with their numbers, as long as each could be a game by itself.
    std::vector<std::pair<std::size_t, RecordLine>> run_;
    std::optional<GameBuilder> after_first_line_;
    bool game_for_each_line_ = false;
    int next_game_number_ = 0;  // in a list whose numbers count games and not moves
};

}  // namespace merel
