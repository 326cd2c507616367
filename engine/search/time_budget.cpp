#include "engine/search/time_budget.hpp"

#include <algorithm>

namespace merel {
namespace {

using Microseconds = std::chrono::microseconds;

constexpr int expected_turns = 18;
// Left on the clock for as long as possible: a busy machine can stall a process for about this long.
constexpr Microseconds stall_reserve = Milliseconds{250};

// Negative times count as none, and absurd ones as a year, which keeps the arithmetic in range.
Microseconds sane(Milliseconds time) { return std::clamp<Milliseconds>(time, Milliseconds{0}, std::chrono::years{1}); }

TimeBudget share_of(const GameClock& clock, Microseconds overhead) {
    const Microseconds available = std::max(sane(clock.remaining) - overhead, Microseconds{0});
    const Microseconds usable = available - std::min(available * 7 / 8, stall_reserve);
    const int turns = std::clamp(clock.moves_to_go.value_or(expected_turns), 1, expected_turns);
    // The increment comes after the turn, so it cannot be spent from an empty clock.
    const Microseconds share = usable / turns + std::min(sane(clock.increment), usable / 3);
    const Microseconds hard = std::min(share * 3, turns == 1 ? usable * 9 / 10 : usable / 2);
    return {std::min(share * 2 / 3, hard), hard, std::max(hard, available / 2)};
}

}  // namespace

TimeBudget plan_time(const Limits& limits, Milliseconds move_overhead) {
    const Microseconds overhead = sane(move_overhead);
    TimeBudget budget = limits.clock ? share_of(*limits.clock, overhead) : TimeBudget{};
    if (limits.move_time) {
        const Microseconds time = sane(*limits.move_time);
        budget.hard = std::min(budget.hard.value_or(time), time - std::min(overhead, time / 50));
    }
    return budget;
}

}  // namespace merel
