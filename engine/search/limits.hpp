#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "engine/rules/position.hpp"

namespace merel {

class Tablebase;
namespace tables {
class StorePool;
}

using Milliseconds = std::chrono::milliseconds;
using TimePoint = std::chrono::steady_clock::time_point;

// The mover's own clock. It may be empty or negative.
struct GameClock {
    Milliseconds remaining{0};
    Milliseconds increment{0};
    std::optional<int> moves_to_go;
};

// The first limit reached ends the search. With none it runs until stopped or out of depth.
struct Limits {
    std::optional<int> depth;
    std::optional<std::uint64_t> nodes;
    std::optional<Milliseconds> move_time;
    std::optional<int> mate;  // in whole moves
    std::optional<GameClock> clock;
    std::vector<Move> search_moves;  // legal turns to choose from; empty for all
    std::optional<TimePoint> start;  // when the clock began to run, if before the search did
    // Where the tables know the result, a search with no limit on its time or nodes is kept short, unless this is set.
    bool infinite = false;
};

enum class Level : std::uint8_t { easy, medium, hard, max };
inline constexpr int max_skill = 20;

struct SearchOptions {
    int multi_pv = 1;
    Milliseconds move_overhead{10};  // kept back from a clock for the way to the referee
    Level level = Level::max;
    std::uint64_t seed = 0;                         // 0: max is repeatable and the other levels vary
    std::shared_ptr<const Tablebase> tables;        // solved tables, if any
    bool built_in_endings = true;                   // those of up to eight stones, which need no files
    std::shared_ptr<tables::StorePool> store_pool;  // if set, the cache of those endings is shared through it
    int skill = max_skill;                          // from 0; below the most, it weakens the level max
    bool built_in_openings = true;  // the tables of the first turns and the book, which need no files either
};

// Steers one search from another thread.
struct SearchControl {
    std::atomic<bool> stop{false};
    // While set, time limits do not end the search. Clear it on a ponder hit: the clock starts then.
    std::atomic<bool> pondering{false};
    // If set, every thread of the search calls it every few hundred nodes. It may block, to let other searches run.
    std::function<void()> checkpoint;
};

}  // namespace merel
