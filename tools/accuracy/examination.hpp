#pragma once

#include <string>
#include <vector>

#include "tools/accuracy/suite.hpp"
#include "tools/match/console.hpp"
#include "tools/match/player.hpp"

namespace merel::accuracy {

struct Attempt {
    Move move;          // none after a fault
    std::string fault;  // why the engine gave no turn
    client::Microseconds elapsed{0};
};

// One attempt for each problem, each as a new game, within the player's pace. An engine at fault is restarted.
// Throws std::runtime_error if it does not start.
[[nodiscard]] std::vector<Attempt> examine(const match::Player& player, const std::vector<Problem>& problems,
                                           const Rules& rules, int concurrency, match::Console& console);

[[nodiscard]] bool is_error(const Problem& problem, const Attempt& attempt);

struct Mark {
    std::string phase;
    int positions = 0;
    int errors = 0;
    client::Microseconds time{0};
};

// First "all", then each phase.
[[nodiscard]] std::vector<Mark> mark(const std::vector<Problem>& problems, const std::vector<Attempt>& attempts);

}  // namespace merel::accuracy
