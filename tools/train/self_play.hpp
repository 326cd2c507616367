#pragma once

#include <functional>
#include <random>

#include "engine/search/deepening.hpp"

namespace merel::train {

// Plays careless games with the engine's own search, so that they stray into all kinds of position.
class SelfPlay {
public:
    explicit SelfPlay(const Weights& weights) : evaluator_(weights) {}

    // A game depends on the seed and the weights alone. `visit` is shown a thin sample of the nodes searched.
    Game play(std::uint64_t seed, const Rules& rules, const Job::Observer& visit = {});

private:
    [[nodiscard]] Line search(const Game& game, const Limits& limits, const Job::Observer& visit);

    Evaluator evaluator_;
    TranspositionTable table_{1};
    Deepening deepening_;
};

}  // namespace merel::train
