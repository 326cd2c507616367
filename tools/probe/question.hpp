#pragma once

#include <functional>
#include <string>
#include <vector>

#include "protocol/explain/colours.hpp"
#include "tools/cli/inputs.hpp"

namespace merel::probe {

// One position to look up, or an entry that was refused.
struct Question {
    Setup setup;
    Rules rules;
    bool drawn_by_repetition = false;
    std::vector<Position> would_draw;  // positions that the game has had twice

    // Where it comes from. A sample has none of this.
    std::string file;
    std::size_t line = 0;
    std::size_t entry = 0;
    std::string error;
    std::string notes;  // whole lines for standard error, to go before its answer

    // In a game.
    std::size_t ply = 0;  // from 1; 0 for a position by itself
    Move played;
    std::string label;  // as in "12..."
    Colours colours;
};

// Asks about a position, about each position of a game in which a turn was played, or once for a bad entry.
void ask_about(const InputEntry& review, bool quiet, const std::function<void(Question&&)>& ask);

}  // namespace merel::probe
