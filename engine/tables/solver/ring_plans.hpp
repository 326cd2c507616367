#pragma once

#include <array>
#include <memory>
#include <vector>

#include "engine/rules/rules.hpp"
#include "engine/tables/geometry.hpp"
#include "engine/tables/solver/plan.hpp"

namespace merel::tables {

// A spoke has the number of its point on the ring, whether or not the board has that spoke.
inline constexpr int spoke_count = ring_points;
inline constexpr std::uint32_t largest_block = padded(choose(ring_points, 3) * choose(ring_points - 3, 3));

// A bit for each spoke on which this rim has both ends: a stone on the ring there is in a mill.
[[nodiscard]] constexpr unsigned held_spokes(Rim rim, Variant variant) {
    return rim & rim >> 8 & ring_of(spoke_points(variant));
}

// The points of the rim that are in a mill, whatever the ring holds, if they hold a stone; and those that are in two.
[[nodiscard]] constexpr Rim rim_closers(Rim rim) { return rim_of(Pairs{board_of(rim), Variant::nine}.along()); }
[[nodiscard]] constexpr Rim rim_double_closers(Rim rim) { return rim_of(Pairs{board_of(rim), Variant::nine}.twice()); }

// Whether a stone on the rim is in a mill: a spoke's number means that it is if the ring has a stone on that spoke.
// Where a double mill takes two, the last kinds tell more: `once_and_spoke` too has a spoke's number added.
enum class RimMill : std::uint8_t { never = spoke_count, always, once_and_spoke, twice = once_and_spoke + spoke_count };

// `closers` is rim_closers(rim).
[[nodiscard]] constexpr RimMill rim_mill(Rim rim, Rim closers, int point, Variant variant) {
    if ((closers >> point & 1) != 0) return RimMill::always;
    const bool has_other_end = ((rim & rim_of(spoke_points(variant))) >> (point ^ 8) & 1) != 0;
    return has_other_end ? static_cast<RimMill>(point % 8) : RimMill::never;
}

// In place of RimMill::always. `doubles` are the points that close two lines of the rim.
[[nodiscard]] constexpr RimMill counted_mill(Rim rim, Rim doubles, int point, Variant variant) {
    if ((doubles >> point & 1) != 0) return RimMill::twice;
    if (rim_mill(rim, 0, point, variant) == RimMill::never) return RimMill::always;
    return static_cast<RimMill>(static_cast<int>(RimMill::once_and_spoke) + point % 8);
}

// One kind of turn, split by the stones that it takes.
struct TurnPlans {
    Plan quiet;
    Plan mill;
    Plan double_mill;
};

// All plans whose target is a block with so many stones of each player on the ring.
struct RingPlans {
    template <typename T>
    using ByHeldSpokes = std::vector<T>;
    using ByRimMill = std::array<TurnPlans, static_cast<int>(RimMill::twice) + 1>;

    bool counts_lines = false;  // a double mill takes two
    ByRimMill outside_to_rim;   // outside the ring: from the hand or the rim
    ByRimMill fly_to_rim;
    ByHeldSpokes<TurnPlans> outside_to_ring;
    ByHeldSpokes<TurnPlans> slide_in_ring;
    ByHeldSpokes<TurnPlans> fly_in_ring;
    std::array<TurnPlans, spoke_count> slide_to_ring;
    std::array<std::array<TurnPlans, 3>, spoke_count> slide_to_rim;  // [spoke][the lines that it closes]

    // The source lacks one of the mover's stones: one that is in no mill, or any.
    ByHeldSpokes<Plan> take_loose;
    Plan take_any;

    // The source is turned by a symmetry, and for change_sides has the other player to move.
    std::array<Plan, ring_symmetries> turn;
    std::array<Plan, ring_symmetries> change_sides;
};

// By the mover's stones on the ring, then the opponent's.
using PlanBook = std::array<std::array<RingPlans, ring_points + 1>, ring_points + 1>;

// For tables in which no side has more than so many stones on the board.
[[nodiscard]] std::unique_ptr<const PlanBook> make_plan_book(Kernel kernel, const Rules& rules, int most_stones);

}  // namespace merel::tables
