#pragma once

#include "engine/search/deepening.hpp"

namespace merel::train {

// Plays careless games with the engine's own search, so that they stray into all kinds of position.
class SelfPlay {
public:
    // A game depends on the seed alone.
    Game play(std::uint64_t seed, const Rules& rules);

private:
    [[nodiscard]] Line search(const Game& game, const Limits& limits);

    TranspositionTable table_{1};
    Deepening deepening_;
};

}  // namespace merel::train
