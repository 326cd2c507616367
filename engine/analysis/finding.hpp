#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "engine/analysis/hint.hpp"

// What analysis finds out about a position, and what follows from that.
namespace merel {

// One position and, in a game, the turn that was played there. Scores are for the player to move.
struct Finding {
    Setup setup;
    std::optional<Outcome> outcome;  // if the game is over; then there are no lines
    Line best;
    std::optional<Line> played;
    int plies_to_mill = 0;  // see Report
    int depth = 0;
    std::uint64_t nodes = 0;
    std::optional<Draw> passed_draw;  // the first, if the game has gone on past any

    std::vector<Line> lines;                 // if they were asked for: the best few, `best` first
    std::vector<Line> choices;               // if they were asked for: every legal turn, best first
    std::optional<Explanation> explanation;  // if the played turn has a cost
    std::optional<Hint> merit;               // if it wins, or is the only one that keeps the result

    [[nodiscard]] Side mover() const { return setup.position.side(); }
    [[nodiscard]] bool is_exact() const { return outcome || (best.exact && (!played || played->exact)); }
};

enum class Judgement : std::uint8_t { sound, inaccuracy, mistake, blunder };

// A proven win counts as this much in a cost.
inline constexpr Score largest_lead = 1000;

// At most so many.
[[nodiscard]] std::span<const Move> first_turns(const Line& line, std::size_t turns);
// None unless a mate or the tables prove it.
[[nodiscard]] std::optional<Verdict> proven_verdict(const Line& line);
// The proven result, or else the likeliest.
[[nodiscard]] Verdict likely_verdict(const Line& line);

// What the played turn gave away, 100 to a stone. A slower win, or a quicker loss, costs nothing.
[[nodiscard]] Score cost(const Finding& finding);
// Of playing `played` in place of `best`.
[[nodiscard]] Judgement judge(const Line& best, const Line& played);
[[nodiscard]] Judgement judge(const Finding& finding);
// Whether there are other turns than the best, and each of them is a mistake or a blunder. It needs the choices.
[[nodiscard]] bool has_only_move(const Finding& finding);

// Whether a report explains the turn: it is a fault, or it lost the game.
[[nodiscard]] bool is_explained(const Finding& finding, bool lost_here);

// The index of the turn after which the loser never stood better than lost. None if nobody stands lost at the end,
// if the game was drawn before, or if the set-up was lost already.
[[nodiscard]] std::optional<std::size_t> find_losing_turn(std::span<const Finding> turns);

// If one side stood lost from the set-up to the end: the index of its turn that gave most away, or else hastened its
// loss most.
struct LostStart {
    Side loser = Side::white;
    std::optional<std::size_t> costliest_turn;
};
[[nodiscard]] std::optional<LostStart> find_lost_start(std::span<const Finding> turns);

[[nodiscard]] std::size_t count_judged(std::span<const Finding> turns, Side side, Judgement judgement);

}  // namespace merel
