#pragma once

#include "engine/rules/game.hpp"

namespace merel {

// A position in the search, with the counts that would otherwise be worked out again at every node.
struct Node {
    Position position;
    int our_count = 0;  // stones on the board
    int their_count = 0;
    int clock = 0;
    int reversible = 0;  // plies since a placement or a capture: how far back a repetition can lie

    [[nodiscard]] static constexpr Node from(const Setup& setup, int reversible = 0) {
        return {setup.position, count(setup.position.ours()), count(setup.position.theirs()), setup.clock, reversible};
    }

    [[nodiscard]] constexpr Gait our_gait(const Rules& rules) const {
        return gait_of(our_count, position.our_hand(), rules);
    }

    // Or stuck on a full board, which the rules may call a draw.
    [[nodiscard]] constexpr bool is_lost(Gait gait, Variant variant) const {
        return cannot_play(position, our_count, gait, variant);
    }

    // It may yet be barred, or have nothing to take.
    [[nodiscard]] constexpr bool may_close_mill(const Rules& rules) const {
        return closing_points(position.ours(), position.empty(), our_gait(rules), rules.variant) != 0;
    }

    [[nodiscard]] constexpr Node after(Move move, const Rules& rules) const {
        const int taken = (move.is_capture() ? 1 : 0) + (rules.double_mill_takes_two && move.takes_two() ? 1 : 0);
        return {after_turn(position, move, rules), their_count - taken, our_count + (move.is_placement() ? 1 : 0),
                clock_after(position, clock, move, rules), move.is_irreversible() ? 0 : reversible + 1};
    }
};

}  // namespace merel
