#pragma once

#include "engine/rules/movegen.hpp"
#include "engine/tables/index.hpp"
#include "engine/tables/solver/ring_plans.hpp"

namespace merel::tables {

// The move generator for a whole block. Calls visit(TurnPlans, rim, ring_stones) for each block of the same row that
// the mover's turns lead to, with the mover's rim and number of stones on the ring there.
template <Gait gait, Variant variant, typename Visit>
void for_each_block_turn(const Row& row, const Block& block, const RingPlans& plans, Visit&& visit) {
    constexpr Rim spoke_ends = rim_of(spoke_points(variant));
    const Rim rim = block.rim;
    const Rim free = whole_rim & ~(rim | row.rim);
    const int ring = block.ring_stones;
    const bool ring_has_room = ring + row.ring_stones < ring_points;
    const Rim doubles = plans.counts_lines && gait != Gait::flying ? rim_double_closers(rim) : 0;
    const auto kind_of = [&](Rim staying, Rim closers, int to) {
        const RimMill mill = rim_mill(staying, closers, to, variant);
        const bool is_counted = plans.counts_lines && mill == RimMill::always;
        return static_cast<int>(is_counted ? counted_mill(staying, gait == Gait::placing ? doubles : 0, to, variant)
                                           : mill);
    };
    const auto land_on_rim = [&](const RingPlans::ByRimMill& kinds, Rim staying, Rim targets, int ring_after) {
        const Rim closers = rim_closers(staying);
        for_each_bit(targets,
                     [&](int to) { visit(kinds[kind_of(staying, closers, to)], staying | 1U << to, ring_after); });
    };

    if constexpr (gait == Gait::placing) {
        land_on_rim(plans.outside_to_rim, rim, free, ring);
        if (ring_has_room) visit(plans.outside_to_ring[held_spokes(rim, variant)], rim, ring + 1);
    } else if constexpr (gait == Gait::flying) {
        for_each_bit(rim, [&](int from) {
            const Rim staying = rim ^ 1U << from;
            land_on_rim(plans.outside_to_rim, staying, free, ring);
            if (ring_has_room) visit(plans.outside_to_ring[held_spokes(staying, variant)], staying, ring + 1);
        });
        if (ring > 0) land_on_rim(plans.fly_to_rim, rim, free, ring - 1);
        visit(plans.fly_in_ring[held_spokes(rim, variant)], rim, ring);
    } else {
        // A rim's two bytes turn like the first two rings of a board.
        const auto slide = [&](Rim targets, int step, Rim closers) {
            for_each_bit(targets & free, [&](int to) {
                const int from = (to & 8) | ((to - step) & 7);
                visit(plans.outside_to_rim[kind_of(rim, closers, to)], rim ^ 1U << from ^ 1U << to, ring);
            });
        };
        // Along the rim a stone can close only the line that it turns into.
        const Pairs pairs{board_of(rim), variant};
        slide(clockwise(rim), 1, rim_of(pairs.ahead));
        slide(anticlockwise(rim), -1, rim_of(pairs.behind));
        if (ring_has_room) {
            for_each_bit(rim & spoke_ends,
                         [&](int from) { visit(plans.slide_to_ring[from % 8], rim ^ 1U << from, ring + 1); });
        }
        if (ring > 0) {
            const Rim closers = rim_of(pairs.along());
            for_each_bit(free & spoke_ends, [&](int to) {
                visit(plans.slide_to_rim[to % 8][(closers >> to & 1) + (doubles >> to & 1)], rim | 1U << to, ring - 1);
            });
        }
        visit(plans.slide_in_ring[held_spokes(rim, variant)], rim, ring);
    }
}

}  // namespace merel::tables
