#pragma once

#include <cstddef>

#include "protocol/record/game_splitter.hpp"

namespace merel {

// Reads games with tags, and the comments of any game that run over several lines.
class PgnReader {
public:
    explicit PgnReader(GameSplitter& games) : games_(games) {}

    // False if no comment is open, or if the line shows that its } was forgotten.
    bool read_comment(const InputLine& line);
    // False unless the line has tags, or is move text under them.
    bool read(const InputLine& line);
    // Whether tags have opened a game that the line may well belong to.
    [[nodiscard]] bool is_in_game(const InputLine& line) const;
    void abandon_comment();

private:
    [[nodiscard]] bool ends_stray_comment(const InputLine& line) const;

    GameSplitter& games_;
    std::size_t first_line_ = 0;  // of the last game with tags
};

}  // namespace merel
