#pragma once

#include <cstdint>
#include <optional>

#include "engine/rules/movegen.hpp"

// Which rule a turn or a position from outside breaks. The notation puts it into words.
namespace merel {

enum class MoveFault : std::uint8_t {
    game_over,
    must_place,
    must_move,
    not_own_stone,
    occupied,
    not_adjacent,
    barred,
    no_mill,  // yet it takes a stone
    must_capture,
    must_capture_again,
    takes_too_many,
    // These two are about faulty_victim().
    no_victim,
    victim_in_mill,
};

// The first stone that the turn may not take.
[[nodiscard]] constexpr Point faulty_victim(const Position& position, const Rules& rules, Move move) {
    return (rules.capturable(position.theirs()) & bit(move.captured)) == 0 ? move.captured : move.second_captured;
}

// None exactly for the turns of legal_moves(), with two captures in an order that is legal.
[[nodiscard]] std::optional<MoveFault> find_fault(const Position& position, const Rules& rules, Move move);

[[nodiscard]] constexpr bool is_too_many(int on_board, int in_hand, Variant variant) {
    return in_hand > stones_of(variant) - on_board;
}

// Whether some number of plies from the start leaves these hands with this player to move.
[[nodiscard]] constexpr bool hands_fit(int white_hand, int black_hand, Side side, Variant variant) {
    const int plies = 2 * (stones_of(variant) - black_hand) + index_of(side);
    return slides_early(variant) || (white_hand == hand_after(plies, Side::white, variant) &&
                                     black_hand == hand_after(plies, Side::black, variant));
}

}  // namespace merel
