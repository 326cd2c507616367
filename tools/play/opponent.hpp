#pragma once

#include <future>

#include "engine/platform/worker.hpp"
#include "engine/searcher.hpp"
#include "engine/tables/tablebase_cache.hpp"

namespace merel::play {

// The computer. It thinks on a thread of its own, so that the screen stays alive.
class Opponent {
public:
    // Only max uses the time and the tables. A seed of 0 gives other games every time.
    Opponent(std::uint64_t seed, Milliseconds move_time, tables::TablebaseCache& tables)
        : seed_(seed), move_time_(move_time), tables_(tables) {}
    ~Opponent() { cancel(); }
    Opponent(const Opponent&) = delete;
    Opponent& operator=(const Opponent&) = delete;

    // Gives up any earlier thought. The game must not be over, nor change until the turn is taken or cancelled.
    void start(const Game& game, Level level, int skill = max_skill);
    [[nodiscard]] bool is_started() const { return turn_.valid(); }
    // The next three need is_started().
    [[nodiscard]] bool is_ready() const;
    [[nodiscard]] Move wait_for_turn() { return turn_.get(); }
    // Lets it think for this long at most.
    void hurry(Milliseconds grace);
    void cancel();

    // So that a rematch under a fixed seed is another game.
    void next_game() { ++games_; }

private:
    std::uint64_t seed_;
    Milliseconds move_time_;
    tables::TablebaseCache& tables_;
    std::uint64_t games_ = 0;
    Searcher searcher_;
    SearchControl control_;
    std::future<Move> turn_;
    platform::Worker thinker_;
};

}  // namespace merel::play
