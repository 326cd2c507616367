#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "engine/rules/movegen.hpp"

namespace merel {

// A position with its count of plies since a mill: what a position string holds.
struct Setup {
    Position position;
    int clock = 0;

    constexpr bool operator==(const Setup&) const = default;
};

[[nodiscard]] constexpr int clock_after(const Position& position, int clock, Move move, const Rules& rules) {
    // A mill that counts takes a stone unless the board has none, so the lines seldom need a look.
    const bool mill = move.is_capture() || (position.theirs() == 0 && position.closes_mill(move, rules.variant));
    return rules.next_clock(clock, mill, move.is_placement());
}

// The move must be legal.
[[nodiscard]] constexpr Setup after_turn(const Setup& setup, Move move, const Rules& rules) {
    return {after_turn(setup.position, move, rules), clock_after(setup.position, setup.clock, move, rules)};
}

enum class Ending : std::uint8_t { two_stones, blocked, repetition, no_mill, full_board, max_plies };

struct Outcome {
    Ending ending = Ending::two_stones;
    std::optional<Side> winner;  // none for a draw

    bool operator==(const Outcome&) const = default;
};

// A draw by repetition or by a limit, and the number of turns after which it stood on the board.
struct Draw {
    Ending ending = Ending::repetition;
    std::size_t plies = 0;

    bool operator==(const Draw&) const = default;
};

// A set-up and the turns played from it. Only copying takes longer as the game grows.
class Game {
public:
    explicit Game(const Rules& rules = {}) : Game(rules, {start_of(rules.variant)}) {}
    explicit Game(const Rules& rules, const Setup& start);

    [[nodiscard]] const Rules& rules() const { return rules_; }
    [[nodiscard]] const Setup& start() const { return history_.front(); }
    [[nodiscard]] bool has_usual_start() const { return start() == Setup{start_of(rules_.variant)}; }
    [[nodiscard]] const Setup& current() const { return history_.back(); }
    [[nodiscard]] const Position& position() const { return current().position; }
    [[nodiscard]] int clock() const { return current().clock; }
    [[nodiscard]] const std::vector<Move>& moves() const { return moves_; }
    // One longer than moves(): history()[i] is where moves()[i] was played.
    [[nodiscard]] const std::vector<Setup>& history() const { return history_; }

    // The plies that may yet be played under max_plies, or no_limit.
    [[nodiscard]] int plies_to_max() const {
        return rules_.max_plies > 0 ? rules_.max_plies - earlier_plies_ - static_cast<int>(moves_.size()) : no_limit;
    }
    // Those of a new game that is set up here, and may last as long as this one. That is at least one ply.
    [[nodiscard]] Rules rules_from_here() const;
    // This game from the current position on, as long as it is, but without the past that could be repeated.
    [[nodiscard]] Game from_here() const;
    // The same, to play on after a draw: a count that has run out starts again.
    [[nodiscard]] Game afresh() const;

    // None while play goes on. Only the current position is judged, so a record that ran past a draw can be replayed.
    [[nodiscard]] std::optional<Outcome> outcome() const;
    // The first draw that the game has run past.
    [[nodiscard]] std::optional<Draw> passed_draw() const { return passed_draw_; }
    // Of the whole game: that draw, or else outcome().
    [[nodiscard]] std::optional<Outcome> first_outcome() const {
        return passed_draw_ ? Outcome{passed_draw_->ending} : outcome();
    }
    // Empty when the game is over.
    [[nodiscard]] MoveList legal_moves() const;
    // How often this position has stood on the board since the last placement or capture, now included.
    [[nodiscard]] int occurrences(const Position& position) const;
    [[nodiscard]] int occurrences(Key key) const;  // of the position without bans
    // Whether so many occurrences draw.
    [[nodiscard]] bool is_repetition(int occurrences) const {
        return rules_.repetitions > 0 && occurrences >= rules_.repetitions;
    }
    [[nodiscard]] bool would_draw(const Position& position) const { return is_repetition(occurrences(position) + 1); }
    // The end of history(), since the last placement or capture: all that can be repeated.
    [[nodiscard]] std::span<const Setup> repeatable() const;
    // Those of its positions that would draw if they came again, the latest first.
    [[nodiscard]] std::vector<Position> repeated() const;

    // The move must be among merel::legal_moves(position(), rules()).
    void play(Move move);
    // False at the set-up.
    bool undo();

private:
    // What is known of one entry of history_.
    struct Link {
        int earlier = -1;        // the entry before it in the same bucket
        int occurrences = 1;     // of its position so far
        int reversible = 0;      // plies since a placement or a capture
        int last_repeated = -1;  // the latest entry since then, this one included, that was one short of a draw
    };

    [[nodiscard]] std::optional<Ending> draw_by_count() const;
    template <typename Matches>
    [[nodiscard]] int occurrences_of(Key key, const Matches& matches) const;
    [[nodiscard]] std::size_t bucket_of(Key key) const;
    void link(std::size_t index);
    void append(const Setup& setup, int reversible);

    Rules rules_;
    int earlier_plies_ = 0;  // before the set-up
    std::vector<Setup> history_;
    std::vector<Move> moves_;
    // A hash table of history_, in two flat vectors so that a game is cheap to copy.
    std::vector<Link> links_;
    std::vector<int> buckets_;  // the latest entry of each, or -1
    std::optional<Draw> passed_draw_;
};

// The legal turns that begin with this step, or with this step and first capture, and then take a stone.
[[nodiscard]] std::vector<Move> captures_after(Move part, const Game& game);

}  // namespace merel
