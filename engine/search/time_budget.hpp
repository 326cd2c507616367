#pragma once

#include <chrono>
#include <optional>

#include "engine/search/limits.hpp"

namespace merel {

// How long one search may take. All are none without a time limit.
struct TimeBudget {
    std::optional<std::chrono::microseconds> soft;  // no new depth is begun after about this long
    std::optional<std::chrono::microseconds> hard;  // the search is cut off
    std::optional<std::chrono::microseconds> last;  // on a clock: so is the work that keeps the result
};

[[nodiscard]] TimeBudget plan_time(const Limits& limits, Milliseconds move_overhead);

}  // namespace merel
