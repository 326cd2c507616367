#pragma once

#include <array>
#include <optional>
#include <string>

#include "engine/search/limits.hpp"
#include "protocol/explain/colours.hpp"
#include "protocol/record/tags.hpp"
#include "protocol/text/result.hpp"

namespace merel::play {

// Who plays. The host is "You" against the computer, and "Player 1" between two people.
struct Players {
    std::optional<Level> computer = Level::easy;  // none: two people at one keyboard
    Side host = Side::white;
    int skill = max_skill;  // of the level max

    // "easy", or "skill 7". There must be a computer.
    [[nodiscard]] std::string strength() const;
    [[nodiscard]] std::string name_of(Side side) const;
    // From a level's name or a skill's number; `what` is for the error.
    [[nodiscard]] Result<Players> with_strength(std::string_view text, std::string_view what) const;

    bool operator==(const Players&) const = default;
};

// Two players at a board: their game, the turn that is half made, and their score. No input or output.
class PlaySession {
public:
    // A game that begins here.
    PlaySession(const Players& players, Game game, const Colours& colours = play_colours)
        : players_(players), colours_(colours), record_{.game = std::move(game)} {}
    // Carries on with a record, in its own colours. One that was saved here keeps its players; in any other the host
    // is to move, against the opponent in `players`.
    PlaySession(const Players& players, Record record);

    // The game as it is to be saved.
    [[nodiscard]] Record record(FenFormat fen_format = FenFormat::as_read) const;

    [[nodiscard]] const Players& players() const { return players_; }
    [[nodiscard]] const Game& game() const { return record_.game; }
    [[nodiscard]] const Colours& colours() const { return colours_; }
    [[nodiscard]] std::string colour_of(Side side) const { return std::string{colours_.of(side)}; }
    // So many of the first turns were made by other players than these.
    [[nodiscard]] std::size_t inherited_turns() const { return inherited_turns_; }
    // Whether it is other players' game, just as it was loaded.
    [[nodiscard]] bool is_inherited() const { return is_inherited_; }
    [[nodiscard]] bool is_computer(Side side) const { return players_.computer && side != players_.host; }
    // Whether a person made the game's turn with this index.
    [[nodiscard]] bool is_persons(std::size_t turn) const {
        return turn < inherited_turns_ || !is_computer(game().history()[turn].position.side());
    }
    [[nodiscard]] bool computer_to_move() const {
        return !is_puzzle() && !is_over() && is_computer(game().position().side());
    }

    // A puzzle has a task, and ends with its one turn.
    [[nodiscard]] const std::string& task() const { return task_; }
    [[nodiscard]] bool is_puzzle() const { return !task_.empty(); }
    [[nodiscard]] bool is_solved() const { return is_puzzle() && game().moves().size() > turns_before_task_; }
    void set_task(std::string task) {
        task_ = std::move(task);
        turns_before_task_ = game().moves().size();
    }

    [[nodiscard]] std::optional<Outcome> outcome() const { return game().first_outcome(); }
    [[nodiscard]] bool is_over() const { return resigned_ || outcome(); }
    [[nodiscard]] std::optional<Side> resigned() const { return resigned_; }
    [[nodiscard]] std::optional<Side> winner() const {
        return resigned_ ? other(*resigned_) : outcome().value_or(Outcome{}).winner;
    }
    // Games won in this session, this one included.
    [[nodiscard]] int wins_of(Side side) const;

    // The turn so far: `from` once a stone is chosen, `to` once it has closed a mill, and then the first capture of
    // two.
    [[nodiscard]] Move draft() const { return draft_; }
    [[nodiscard]] bool must_take() const { return !draft_.is_none(); }
    // The points that would carry the turn on: where the chosen stone can go, or the stones that may be taken.
    [[nodiscard]] Bitboard choices() const;

    // These three need a game that is not over. A refusal says why and changes nothing.
    // What a click does: places, chooses, moves or takes a stone.
    [[nodiscard]] std::optional<Error> choose(Point point);
    // A whole turn, or all of it but a capture or two.
    [[nodiscard]] std::optional<Error> enter(Move move);
    [[nodiscard]] std::optional<Error> take(Point point, Point second = Point::none);
    // The move must be legal.
    void play(Move move);

    void drop_draft() { draft_ = {}; }
    // Takes back a resignation, else a half-made turn, else a person's last turn with any reply. False if none.
    bool undo();
    void resign(Side side);
    void set_players(const Players& players) { players_ = players; }
    // A new game with the sides swapped.
    [[nodiscard]] PlaySession rematch() const;

private:
    Players players_;
    Colours colours_;
    Record record_;
    std::size_t inherited_turns_ = 0;
    bool is_inherited_ = false;
    std::string task_;
    std::size_t turns_before_task_ = 0;
    Move draft_;
    std::optional<Side> resigned_;
    std::array<int, 2> earlier_wins_{};  // by the side that each now plays
};

}  // namespace merel::play
