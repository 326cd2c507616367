#pragma once

#include <optional>
#include <vector>

#include "protocol/explain/puzzle_record.hpp"
#include "protocol/explain/review.hpp"
#include "tools/play/play_session.hpp"

namespace merel::play {

// The indices of the people's mistakes, in positions that were not lost already.
[[nodiscard]] std::vector<std::size_t> turns_to_retry(const PlaySession& session, const Review& review);

// A series of puzzles or of a game's mistakes, and how the player has done so far. No input or output.
class Quiz {
public:
    // There must be at least one.
    explicit Quiz(std::vector<PuzzleRecord> puzzles) : puzzles_(std::move(puzzles)) {}
    // There must be a turn to retry.
    Quiz(const PlaySession& game, const Review& review);

    // The game whose mistakes these are; null for puzzles.
    [[nodiscard]] const PlaySession* game() const { return retried_ ? &retried_->game : nullptr; }

    [[nodiscard]] const Puzzle& puzzle() const { return puzzles_[current_].puzzle; }
    [[nodiscard]] Move solution() const { return puzzle().line.front(); }
    // The board on which the current puzzle is posed.
    [[nodiscard]] PlaySession pose() const;
    // False after the last.
    [[nodiscard]] bool advance();

    // Whether the played turn is right: a puzzle's solution or, in place of a mistake, any that keeps the result. It
    // scores only at the first try, and without help.
    bool answer(const Finding& tried);
    // The first tells a part of the solution, and a later one all of it.
    [[nodiscard]] std::string hint();
    void give_up() { can_score_ = false; }

    // Why the solution is one, its line, and where the puzzle is from; or what was wrong with the mistake.
    [[nodiscard]] std::string explanation() const;
    // "You solved 3 of 5 puzzles at the first try."
    [[nodiscard]] std::string score_phrase() const;

private:
    struct Retried {
        PlaySession game;
        Review review;
    };

    // Of the mistake, in its game.
    [[nodiscard]] std::size_t turn_index() const { return puzzle().game.moves().size(); }
    [[nodiscard]] const Colours& colours() const { return puzzles_[current_].colours; }

    std::vector<PuzzleRecord> puzzles_;
    std::optional<Retried> retried_;
    std::size_t current_ = 0;
    std::size_t solved_ = 0;
    bool can_score_ = true;
    bool has_hinted_ = false;
};

}  // namespace merel::play
