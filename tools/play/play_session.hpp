#pragma once

#include <array>
#include <optional>
#include <string>

#include "engine/rules/game.hpp"
#include "engine/search/limits.hpp"
#include "protocol/text/result.hpp"

namespace merel::play {

// Who plays. The host is "You" against the computer, and "Player 1" between two people.
struct Players {
    std::optional<Level> computer = Level::easy;  // none: two people at one keyboard
    Side host = Side::white;
    int skill = max_skill;  // of the level max

    // "easy", or "skill 7". There must be a computer.
    [[nodiscard]] std::string strength() const;
    // From a level's name or a skill's number; `what` is for the error.
    [[nodiscard]] Result<Players> with_strength(std::string_view text, std::string_view what) const;

    bool operator==(const Players&) const = default;
};

// On this board the first player is Blue and the second White.
[[nodiscard]] std::string colour_of(Side side);

// Two players at a board: their game, the turn that is half made, and their score. No input or output.
class PlaySession {
public:
    // `fen` is the set-up as it was written, if that is to be kept.
    PlaySession(const Players& players, Game game, std::string fen = {})
        : players_(players), game_(std::move(game)), fen_(std::move(fen)) {}

    [[nodiscard]] const Players& players() const { return players_; }
    [[nodiscard]] const Game& game() const { return game_; }
    [[nodiscard]] const std::string& fen() const { return fen_; }
    [[nodiscard]] std::string name_of(Side side) const;
    [[nodiscard]] bool is_computer(Side side) const { return players_.computer && side != players_.host; }
    [[nodiscard]] bool computer_to_move() const {
        return !is_puzzle() && !is_over() && is_computer(game_.position().side());
    }

    // A puzzle has a task, and ends with its one turn.
    [[nodiscard]] const std::string& task() const { return task_; }
    [[nodiscard]] bool is_puzzle() const { return !task_.empty(); }
    [[nodiscard]] bool is_solved() const { return is_puzzle() && !game_.moves().empty(); }
    void set_task(std::string task) { task_ = std::move(task); }

    [[nodiscard]] bool is_over() const { return resigned_ || game_.outcome(); }
    [[nodiscard]] std::optional<Side> resigned() const { return resigned_; }
    [[nodiscard]] std::optional<Side> winner() const;
    // Games won in this session, this one included.
    [[nodiscard]] int wins_of(Side side) const;

    // The turn so far: `from` once a stone is chosen, and `to` once it has closed a mill and must take a stone.
    [[nodiscard]] Move draft() const { return draft_; }
    [[nodiscard]] bool must_take() const { return !draft_.is_none(); }
    // The points that would carry the turn on: where the chosen stone can go, or the stones that may be taken.
    [[nodiscard]] Bitboard choices() const;

    // These three need a game that is not over. A refusal says why and changes nothing.
    // What a click does: places, chooses, moves or takes a stone.
    [[nodiscard]] std::optional<Error> choose(Point point);
    // A whole turn, or all of it but the capture.
    [[nodiscard]] std::optional<Error> enter(Move move);
    [[nodiscard]] std::optional<Error> take(Point point);
    // The move must be legal.
    void play(Move move);

    // False if no turn was half made.
    bool drop_draft();
    // Takes back a resignation, else a half-made turn, else a person's last turn with any reply. False if none.
    bool undo();
    void resign(Side side);
    void set_players(const Players& players) { players_ = players; }
    // A new game with the sides swapped.
    void rematch();

private:
    Players players_;
    Game game_;
    std::string fen_;
    std::string task_;
    Move draft_;
    std::optional<Side> resigned_;
    std::array<int, 2> earlier_wins_{};  // by the side that each now plays
};

}  // namespace merel::play
