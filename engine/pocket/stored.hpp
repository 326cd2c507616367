#pragma once

#include "engine/tables/table_id.hpp"

// Which positions the pocket tables store. Every line of play meets one within a few plies, so a search finds the rest.
namespace merel::pocket {

inline constexpr Rules usual_rules{};

// The plies until the next position with empty hands that is stored, if no stone is taken: from 0 to 3.
//
// The points are of two colours, and every slide changes a stone's. So a side's stones on the dark points are odd and
// even in turn, and both sides' are even once in four plies. A side that flies counts as even.
[[nodiscard]] constexpr int slides_to_stored(const Position& position) {
    constexpr Bitboard dark_points = 0x55AA55;
    const auto is_odd = [](Bitboard stones) {
        return count(stones & dark_points) % 2 != 0 && !usual_rules.flies(count(stones), 0);
    };
    if (is_odd(position.ours())) return is_odd(position.theirs()) ? 2 : 1;
    return is_odd(position.theirs()) ? 3 : 0;
}

// While placing, every fourth ply is stored until so many stones are in hand. Each later pair of plies would take three
// times the room.
inline constexpr int fewest_stored_hands = 5;

[[nodiscard]] constexpr bool are_stored_hands(int hands) {
    return hands >= fewest_stored_hands && (hands - fewest_stored_hands) % 4 == 0;
}

[[nodiscard]] constexpr bool is_stored(tables::TableId id) {
    return id.has_slides() || (are_stored_hands(id.hands()) && id.may_follow_start());
}

// Whether a search stops here. A composed position may be such a stop, and yet not be stored.
[[nodiscard]] constexpr bool is_stop(const Position& position) {
    return position.hands() == 0 ? slides_to_stored(position) == 0 : are_stored_hands(position.hands());
}

// The position must belong to the table, and that be stored.
[[nodiscard]] constexpr bool is_stored(const Position& position, tables::TableId id) {
    if (id.has_slides()) return slides_to_stored(position) == 0;
    // Every mill has taken a stone, and the last one still stands.
    const bool we_have_mill = in_mills(position.ours(), id.variant) != 0;
    const bool they_have_mill = in_mills(position.theirs(), id.variant) != 0;
    const bool we_took = id.opponent_total() < stones_of(id.variant);
    const bool they_took = id.mover_total() < stones_of(id.variant);
    return (we_took || !we_have_mill) && (they_took || !they_have_mill) &&
           (we_have_mill || they_have_mill || !(we_took || they_took));
}

}  // namespace merel::pocket
