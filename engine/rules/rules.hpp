#pragma once

#include "engine/rules/position.hpp"

namespace merel {

inline constexpr int fewest_stones = 3;  // with fewer, board plus hand, the player to move has lost

// What players agree on before a game.
struct Rules {
    bool flying = true;
    int no_mill_limit = 50;        // plies without a mill that draw; 0 for never
    bool count_placements = true;  // if false, every placement resets that count

    constexpr bool operator==(const Rules&) const = default;

    // Whether a player with these stones may move to any empty point.
    [[nodiscard]] constexpr bool flies(int on_board, int in_hand) const {
        return flying && in_hand == 0 && on_board == fewest_stones;
    }

    // The clock counts plies since a mill.
    [[nodiscard]] constexpr int next_clock(int clock, bool mill, bool placement) const {
        return mill || (placement && !count_placements) ? 0 : clock + 1;
    }

    [[nodiscard]] constexpr bool clock_expired(int clock) const { return no_mill_limit > 0 && clock >= no_mill_limit; }
};

}  // namespace merel
