#pragma once

#include <algorithm>

#include "engine/rules/position.hpp"

namespace merel {

inline constexpr int fewest_stones = 3;   // with fewer, board plus hand, the player to move has lost
inline constexpr int no_limit = 1 << 28;  // plies

[[nodiscard]] constexpr bool is_too_few(int stones) { return stones < fewest_stones; }
[[nodiscard]] constexpr bool can_fill_board(Variant variant) { return 2 * stones_of(variant) == point_count; }

// The stones in a hand after so many plies from the start, if nobody slides early.
[[nodiscard]] constexpr int hand_after(int plies, Side side, Variant variant) {
    return std::max(0, stones_of(variant) - (plies + (side == Side::white ? 1 : 0)) / 2);
}

// What players agree on before a game.
struct Rules {
    bool flying = true;
    int no_mill_limit = 50;        // plies without a mill that draw; 0 for never
    bool count_placements = true;  // if false, every placement resets that count
    Variant variant = Variant::nine;
    bool full_board_draws = false;  // if false, White is blocked and loses; only twelve men can fill the board

    constexpr bool operator==(const Rules&) const = default;

    // Whether a player with these stones may move to any empty point.
    [[nodiscard]] constexpr bool flies(int on_board, int in_hand) const {
        return flying && in_hand == 0 && on_board == fewest_stones;
    }

    // The clock counts plies since a mill.
    [[nodiscard]] constexpr bool resets_clock(bool mill, bool placement) const {
        return mill || (placement && !count_placements);
    }
    [[nodiscard]] constexpr int next_clock(int clock, bool mill, bool placement) const {
        return resets_clock(mill, placement) ? 0 : clock + 1;
    }

    // The plies until the no-mill draw, if nobody closes a mill and the first so many are placements.
    [[nodiscard]] constexpr int plies_to_draw(int clock, int placements = 0) const {
        if (no_mill_limit == 0) return no_limit;
        return resets_clock(false, placements > 0) ? no_mill_limit + placements : no_mill_limit - clock;
    }

    [[nodiscard]] constexpr bool clock_expired(int clock) const { return no_mill_limit > 0 && clock >= no_mill_limit; }

    // How many of the next plies are sure to be placements.
    [[nodiscard]] constexpr int forced_placements(const Position& position) const {
        return slides_early(variant) ? 0 : position.hands();
    }

    [[nodiscard]] constexpr bool is_drawn_full(const Position& position) const {
        return can_fill_board(variant) && full_board_draws && position.empty() == 0;
    }

    // With the rules that make no difference in this game at their defaults, for comparing.
    [[nodiscard]] constexpr Rules normalised() const {
        Rules rules = *this;
        rules.full_board_draws &= can_fill_board(variant);
        return rules;
    }
};

}  // namespace merel
