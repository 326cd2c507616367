#pragma once

#include "engine/rules/game.hpp"
#include "engine/search/report.hpp"

namespace merel::levels {

// How a level thinks. Scores are 100 to a stone.
struct Style {
    int glance_percent;   // of turns played at a glance, without looking ahead
    int depth;            // plies that it looks ahead otherwise, and then mills alone
    std::uint64_t nodes;  // it starts no deeper look after this many positions
    Score mobility;       // what a free slide is worth to it
    Score noise;          // each turn gets a random bonus below this
};

constexpr Style style_of(Level level) {
    switch (level) {
        case Level::easy: return {.glance_percent = 100, .depth = 0, .nodes = 0, .mobility = 0, .noise = 28};
        case Level::medium: return {.glance_percent = 20, .depth = 2, .nodes = 1000, .mobility = 3, .noise = 14};
        default: return {.glance_percent = 0, .depth = 6, .nodes = 4000, .mobility = 9, .noise = 8};
    }
}

[[nodiscard]] Report play_in_style(const Game& game, const Limits& limits, const SearchOptions& options,
                                   const Style& style);

}  // namespace merel::levels
