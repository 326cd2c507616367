#include "tools/train/self_play.hpp"

#include <random>

#include "tools/train/playout.hpp"

namespace merel::train {
namespace {

// Placing is a third of a game's turns but decides most games, so it gets more nodes.
constexpr std::uint64_t placing_nodes = 2400;
constexpr std::uint64_t moving_nodes = 400;
constexpr std::uint64_t decided_nodes = 120;
constexpr Score decided_score = 400;

}  // namespace

Line SelfPlay::search(const Game& game, const Limits& limits) {
    const SearchOptions options;
    const SearchControl control;
    Job job{game, limits, options, control, table_};
    table_.begin_search();
    deepening_.run(job, 0, {});
    return deepening_.report(job).lines.front();
}

Game SelfPlay::play(std::uint64_t seed, const Rules& rules) {
    std::mt19937_64 random{seed};
    table_.clear();
    Game game{rules,
              random() % 8 == 0 ? Setup{scattered_position(random(), rules.variant)} : Setup{start_of(rules.variant)}};
    const std::size_t random_opening = game.has_usual_start() ? 1 + random() % 6 : 0;
    const std::uint64_t careless_percent = random() % 12;
    bool decided = false;
    for (MoveList moves = game.legal_moves(); !moves.empty(); moves = game.legal_moves()) {
        if (game.moves().size() < random_opening || random() % 100 < careless_percent) {
            game.play(moves[random() % moves.size()]);
            continue;
        }
        const std::uint64_t nodes = decided                          ? decided_nodes
                                    : game.position().our_hand() > 0 ? placing_nodes
                                                                     : moving_nodes;
        const Line line = search(game, {.nodes = nodes});
        if (is_decisive(line.score)) break;
        decided = std::abs(line.score) > decided_score;
        game.play(line.pv.front());
    }
    return game;
}

}  // namespace merel::train
