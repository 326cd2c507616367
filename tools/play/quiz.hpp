#pragma once

#include <vector>

#include "protocol/explain/puzzle_record.hpp"
#include "tools/play/play_session.hpp"

namespace merel::play {

// A series of puzzles, and how the player has done so far. No input or output.
class Quiz {
public:
    // There must be at least one.
    explicit Quiz(std::vector<PuzzleRecord> puzzles) : puzzles_(std::move(puzzles)) {}

    [[nodiscard]] const Puzzle& puzzle() const { return puzzles_[current_].puzzle; }
    [[nodiscard]] Move solution() const { return puzzle().line.front(); }
    // The board on which the current puzzle is posed.
    [[nodiscard]] PlaySession pose() const;
    // False after the last.
    [[nodiscard]] bool advance();

    // Whether the turn is the solution. It scores only at the first try, and without help.
    bool answer(Move move);
    // The first tells a part of the solution, and a later one all of it.
    [[nodiscard]] std::string hint();
    void give_up() { can_score_ = false; }

    // Why the solution is one, its line, and where the puzzle is from.
    [[nodiscard]] std::string explanation() const;
    // "You solved 3 of 5 puzzles at the first try."
    [[nodiscard]] std::string score_phrase() const;

private:
    [[nodiscard]] const Colours& colours() const { return puzzles_[current_].colours; }

    std::vector<PuzzleRecord> puzzles_;
    std::size_t current_ = 0;
    std::size_t solved_ = 0;
    bool can_score_ = true;
    bool has_hinted_ = false;
};

}  // namespace merel::play
