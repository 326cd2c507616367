#pragma once

#include <string>
#include <vector>

#include "tools/accuracy/suite.hpp"
#include "tools/cli/console.hpp"
#include "tools/match/players/player.hpp"

namespace merel::accuracy {

struct Attempt {
    Move move;          // none after a fault
    std::string fault;  // why the engine gave no turn
    client::Microseconds elapsed{0};
};

// One attempt for each problem, each as a new game, within the player's limits. An engine at fault is restarted.
// Throws std::runtime_error if it does not start.
[[nodiscard]] std::vector<Attempt> attempt_all(const match::Player& player, const std::vector<Problem>& problems,
                                               const Rules& rules, int concurrency, Console& console);

[[nodiscard]] bool is_error(const Problem& problem, const Attempt& attempt);

struct PhaseScore {
    std::string phase;
    int positions = 0;
    int errors = 0;
    client::Microseconds time{0};
};

// First "all", then each phase.
[[nodiscard]] std::vector<PhaseScore> score_by_phase(const std::vector<Problem>& problems,
                                                     const std::vector<Attempt>& attempts);

}  // namespace merel::accuracy
