#pragma once

#include <future>
#include <random>
#include <utility>

#include "engine/platform/worker.hpp"
#include "engine/searcher.hpp"
#include "engine/tables/tablebase_cache.hpp"
#include "tools/play/play_session.hpp"

namespace merel::play {

// The computer. It thinks on a thread of its own, so that the screen stays alive.
class Opponent {
public:
    // Only max uses the time and the tables. A seed of 0 gives other games every time.
    Opponent(std::uint64_t seed, Milliseconds move_time, tables::TablebaseCache& tables)
        : seed_(seed), move_time_(move_time), tables_(tables) {}
    ~Opponent() { cancel(); }

    // Starts to think, unless it has. The game must not change until the turn is taken or cancelled.
    std::future<Move>& turn(const PlaySession& session) {
        if (turn_.valid()) return turn_;
        const SearchOptions options{.level = session.players().computer.value_or(Level::max),
                                    .seed = seed_ != 0 ? seed_ + (games_ << 32) : std::random_device{}() | 1U,
                                    .tables = tables_.tables_for(session.game().rules()),
                                    .skill = session.players().skill};
        control_.stop = false;
        const auto thought = std::make_shared<std::packaged_task<Move()>>([this, &session, options] {
            return searcher_.run(session.game(), {.move_time = move_time_}, options, control_).best_move();
        });
        auto turn = thought->get_future();
        thinker_.start([thought] { (*thought)(); });
        return turn_ = std::move(turn);
    }

    void hurry() { control_.stop = true; }
    void cancel() {
        hurry();
        if (turn_.valid()) std::exchange(turn_, {}).wait();
    }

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
