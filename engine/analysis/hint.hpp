#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/analysis/explanation.hpp"
#include "engine/tables/value.hpp"

namespace merel {

// A good turn, and what speaks for it.
struct Hint {
    // What the turn does at once.
    enum class Purpose : std::uint8_t {
        none,
        wins,
        blocks_all,
        closes_mill,
        stops_mill,
        threatens_mill,
        threatens_mills
    };

    Move move;
    Line line;
    Side mover = Side::white;
    Purpose purpose = Purpose::none;
    Verdict verdict = Verdict::draw;  // the likeliest
    bool is_proven = false;           // that result
    bool has_choice = true;           // there are other legal turns
    Demonstration shown;              // it starts with the turn; for a win, what that gains in sight
    // If every other turn gives the result away: why the best of them does.
    std::optional<Explanation> next_best;
    int slides_gained = 0;  // by the mover
    int slides_taken = 0;   // from the opponent

    [[nodiscard]] bool ends_game() const { return purpose == Purpose::wins || purpose == Purpose::blocks_all; }
};

// The line's turn keeps the result. `choices` are the turns that could be played, or empty for all.
[[nodiscard]] Hint commend(Oracle& oracle, Replay& replay, const Line& line, std::vector<Move> choices = {});

}  // namespace merel
