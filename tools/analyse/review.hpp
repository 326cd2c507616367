#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/search/report.hpp"
#include "engine/tables/value.hpp"
#include "protocol/record/reader.hpp"
#include "tools/analyse/motifs.hpp"

// What analysis finds out about an entry, and what follows from that.
namespace merel::analyse {

// Why a turn is worse than the best.
struct Explanation {
    Demonstration punishment;  // from the position after the turn
    Demonstration missed;      // what the best turn would have gained; empty if that is not the point
};

// One position and, in a game, the turn that was played there. Scores are for the player to move.
struct Finding {
    Setup setup;
    std::optional<Outcome> outcome;  // if the game is over; then there are no lines
    Line best;
    std::optional<Line> played;
    int plies_to_mill = 0;  // see Report
    int depth = 0;
    std::uint64_t nodes = 0;
    bool past_draw = false;  // our rules had drawn the game, but the record goes on

    std::vector<Line> lines;                 // if they were asked for: the best few, `best` first
    std::vector<Line> choices;               // if they were asked for: every legal turn, best first
    std::optional<Explanation> explanation;  // if the played turn has a cost

    [[nodiscard]] Side mover() const { return setup.position.side(); }
    [[nodiscard]] bool is_exact() const { return outcome || (best.exact && (!played || played->exact)); }
};

struct Review {
    std::string file;
    std::size_t number = 0;  // among all entries, from 1
    // With is_position, the position after the record's turns is analysed, and not the turns.
    Entry entry;
    std::vector<Finding> findings;     // one for a position, one for each turn of a game, none for a bad entry
    std::vector<std::string> notices;  // what the reader passed over on its way here, as lines for the user
    Move next_turn;                    // of a position out of a game: the turn played there, if it is to be judged

    [[nodiscard]] const Record& record() const { return *entry.record; }
    [[nodiscard]] bool is_game() const { return entry.record && !entry.is_position; }
    [[nodiscard]] Colours colours() const { return colours_of(record()); }
};

enum class Judgement : std::uint8_t { sound, inaccuracy, mistake, blunder };

// A proven win counts as this much in a cost.
inline constexpr Score largest_lead = 1000;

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

// The index of the turn after which the loser never stood better than lost. None if nobody stands lost at the end,
// if the record gives that side no loss, or if the set-up was lost already.
[[nodiscard]] std::optional<std::size_t> losing_turn(const Review& review);

[[nodiscard]] std::size_t count_judged(const Review& review, Side side, Judgement judgement);

}  // namespace merel::analyse
