#pragma once

#include <functional>
#include <random>
#include <vector>

#include "engine/levels/levels.hpp"

// Players to measure the levels against, and a match between two. Header-only, since bench/ shares it.
namespace merel::test {

// The same game and seed give the same turn.
using Player = std::function<Move(const Game&, std::uint64_t seed)>;

inline Move any_of(const std::vector<Move>& moves, const Game& game, std::uint64_t seed) {
    std::mt19937_64 random{seed << 16 ^ game.moves().size()};
    return moves[random() % moves.size()];
}

inline Move random_mover(const Game& game, std::uint64_t seed) {
    const MoveList legal = game.legal_moves();
    return any_of({legal.begin(), legal.end()}, game, seed);
}

// Closes a mill if it can, else stops one if it can, else moves at random.
inline Move mill_watcher(const Game& game, std::uint64_t seed) {
    const Position& position = game.position();
    const Gait their_gait = gait_of(count(position.theirs()), position.their_hand(), game.rules());
    const Bitboard danger = closing_points(position.theirs(), position.empty(), their_gait, game.rules().variant);
    std::vector<Move> closing;
    std::vector<Move> stopping;
    for (const Move move : game.legal_moves()) {
        if (position.closes_mill(move, game.rules().variant)) closing.push_back(move);
        if ((danger & bit(move.to)) != 0) stopping.push_back(move);
    }
    if (!closing.empty()) return any_of(closing, game, seed);
    return stopping.empty() ? random_mover(game, seed) : any_of(stopping, game, seed);
}

// For the levels below max.
inline Player level_player(Level level) {
    return [level](const Game& game, std::uint64_t seed) {
        return play_at_level(game, {}, {.level = level, .seed = seed}).best_move();
    };
}

inline Player skill_player(int skill) {
    return [skill](const Game& game, std::uint64_t seed) {
        return play_with_skill(game, {}, {.seed = seed, .skill = skill}).best_move();
    };
}

inline Game play_out(const Player& white, const Player& black, std::uint64_t seed, const Rules& rules = {}) {
    Game game{rules};
    while (!game.outcome()) game.play((game.position().side() == Side::white ? white : black)(game, seed));
    return game;
}

struct Tally {
    int wins = 0;
    int draws = 0;
    int losses = 0;

    [[nodiscard]] double percent() const { return (100.0 * wins + 50.0 * draws) / (wins + draws + losses); }
};

// The first player's results. They take turns to start, and game N has seed N.
inline Tally spar(const Player& first, const Player& second, int games, const Rules& rules = {}) {
    Tally tally;
    for (int seed = 1; seed <= games; ++seed) {
        const bool starts = seed % 2 == 1;
        const Game game = play_out(starts ? first : second, starts ? second : first, seed, rules);
        const std::optional<Side> winner = game.outcome().value_or(Outcome{}).winner;
        ++(!winner ? tally.draws : (*winner == Side::white) == starts ? tally.wins : tally.losses);
    }
    return tally;
}

}  // namespace merel::test
