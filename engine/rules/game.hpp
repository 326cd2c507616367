#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/rules/movegen.hpp"

namespace merel {

// A position with its count of plies since a mill: what a position string holds.
struct Setup {
    Position position;
    int clock = 0;

    constexpr bool operator==(const Setup&) const = default;
};

[[nodiscard]] constexpr Setup after_turn(const Setup& setup, Move move, const Rules& rules) {
    return {setup.position.after(move),
            rules.next_clock(setup.clock, setup.position.closes_mill(move), move.is_placement())};
}

enum class Ending : std::uint8_t { two_stones, blocked, repetition, no_mill };

struct Outcome {
    Ending ending = Ending::two_stones;
    std::optional<Side> winner;  // none for a draw

    bool operator==(const Outcome&) const = default;
};

// A set-up and the turns played from it.
class Game {
public:
    explicit Game(const Rules& rules = {}, const Setup& start = {}) : rules_(rules), history_{start} {}

    [[nodiscard]] const Rules& rules() const { return rules_; }
    [[nodiscard]] const Setup& start() const { return history_.front(); }
    [[nodiscard]] const Setup& current() const { return history_.back(); }
    [[nodiscard]] const Position& position() const { return current().position; }
    [[nodiscard]] int clock() const { return current().clock; }
    [[nodiscard]] const std::vector<Move>& moves() const { return moves_; }
    // One longer than moves(): history()[i] is where moves()[i] was played.
    [[nodiscard]] const std::vector<Setup>& history() const { return history_; }

    // None while play goes on. Only the current position is judged, so a record that ran past a draw can be replayed.
    [[nodiscard]] std::optional<Outcome> outcome() const;
    // Empty when the game is over.
    [[nodiscard]] MoveList legal_moves() const;
    // How often this position has stood on the board since the last placement or capture, now included.
    [[nodiscard]] int occurrences(const Position& position) const;

    // The move must be among merel::legal_moves(position(), rules()).
    void play(Move move);
    // False at the set-up.
    bool undo();

private:
    Rules rules_;
    std::vector<Setup> history_;
    std::vector<Move> moves_;
};

}  // namespace merel
