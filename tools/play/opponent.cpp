#include "tools/play/opponent.hpp"

#include <memory>
#include <random>

namespace merel::play {

void Opponent::start(const Game& game, Level level, int skill) {
    cancel();
    // Without a seed max would play one game for ever, which suits a script and bores a person.
    const std::uint64_t seed = seed_ != 0 ? seed_ + (games_ << 32) : std::random_device{}() | 1U;
    const SearchOptions options{
        .level = level, .seed = seed, .tables = tables_.tables_for(game.rules()), .skill = skill};
    control_.stop = false;
    const auto thought = std::make_shared<std::packaged_task<Move()>>([this, &game, options] {
        return searcher_.run(game, {.move_time = move_time_}, options, control_).best_move();
    });
    auto turn = thought->get_future();
    thinker_.start([thought] { (*thought)(); });
    turn_ = std::move(turn);
}

bool Opponent::is_ready() const { return turn_.wait_for(Milliseconds{0}) == std::future_status::ready; }

void Opponent::hurry(Milliseconds grace) {
    if (turn_.wait_for(grace) != std::future_status::ready) control_.stop = true;
}

void Opponent::cancel() {
    if (!is_started()) return;
    control_.stop = true;
    turn_.wait();
    turn_ = {};
}

}  // namespace merel::play
