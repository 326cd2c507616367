#pragma once

#include <cstdint>
#include <random>

#include "engine/eval/score.hpp"
#include "engine/platform/scramble.hpp"
#include "engine/rules/game.hpp"

namespace merel::levels {

// Chance that depends on the seed, the game so far and the question asked, and not on the order of asking.
// The standard distributions would differ from one library to the next.
class Luck {
public:
    // A seed of 0 stands for a new one.
    Luck(std::uint64_t seed, const Game& game)
        : state_(mix(mix(mix(seed != 0 ? seed : std::random_device{}() | 1U) ^ game.position().key()) +
                     game.moves().size())) {}

    [[nodiscard]] bool glances(int percent) const { return roll(0, 100) < percent; }
    [[nodiscard]] bool plans(int percent) const { return roll(1, 100) < percent; }
    [[nodiscard]] bool notices(Point point, int percent) const { return roll(2 + index_of(point), 100) < percent; }
    [[nodiscard]] Score bias(Move move, Score noise) const {
        const int second = move.takes_two() ? 1 + index_of(move.second_captured) : 0;
        return roll(
            second << 25 | 1 << 24 | index_of(move.from) << 16 | index_of(move.to) << 8 | index_of(move.captured),
            noise);
    }

private:
    static constexpr std::uint64_t mix(std::uint64_t x) { return platform::scramble(x + platform::golden_step); }
    [[nodiscard]] int roll(int question, int sides) const { return static_cast<int>(mix(state_ + question) % sides); }

    std::uint64_t state_;
};

}  // namespace merel::levels
