#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>

#include "engine/rules/symmetry.hpp"
#include "engine/tables/table_id.hpp"

namespace merel::train {

// A position and its exact value, in eight bytes.
struct Sample {
    static constexpr int flying_mark = 32;
    static constexpr int placing_mark = 16;

    std::uint64_t ours : 24 = 0;
    std::uint64_t theirs : 24 = 0;
    // The stones in both hands, and whether stones fly. With early slides: those in the mover's, and whether any are.
    std::uint64_t setting : 7 = flying_mark;
    std::int64_t result : 2 = 0;  // 1 won, 0 drawn, -1 lost; while placing, with the clock of a game from the start
    // With empty hands, to the next mill. 0 stands for at most `quick_plies`, and is all that the tables hold of most.
    // While placing with early slides, the opponent's hand instead.
    std::uint64_t plies : 6 = 0;
    std::uint64_t timed : 1 = 0;  // `plies` is known whatever the result, so it may be shown with any clock

    static constexpr int quick_plies = 24;

    [[nodiscard]] static Sample of(const Position& position, const Rules& rules) {
        const bool is_split = slides_early(rules.variant) && position.hands() > 0;
        const int hands = is_split ? placing_mark + position.our_hand() : position.hands();
        return {.ours = position.ours(),
                .theirs = position.theirs(),
                .setting = static_cast<std::uint64_t>(hands + (rules.flying ? flying_mark : 0)),
                .plies = static_cast<std::uint64_t>(is_split ? position.their_hand() : 0)};
    }
    [[nodiscard]] Position position(Variant variant) const {
        const int hands = static_cast<int>(setting) % flying_mark;
        const bool is_split = slides_early(variant) && hands > 0;
        const int their_hand = is_split ? static_cast<int>(plies) : hands / 2;
        const int our_hand = hands - (is_split ? placing_mark : their_hand);
        return tables::TableId::of(variant, 0, 0, our_hand, their_hand).position(ours, theirs);
    }
    [[nodiscard]] Rules rules(Variant variant) const { return {.flying = setting >= flying_mark, .variant = variant}; }
};

// Unwraps a probe.
template <typename Value>
[[nodiscard]] Value exact(const std::optional<Value>& probed) {
    if (!probed) {
        throw std::runtime_error{
            "the whole tables are needed: run merel solve --keep-all with the same --variant, and with --flying off "
            "too"};
    }
    return *probed;
}

// The same for a position's mirror images and for its colours.
[[nodiscard]] inline Key class_of(const Position& position) { return Position::without_side(canonical(position).key); }

// True for one position in 2^bits, with all its images. Each `lottery` draws others.
[[nodiscard]] constexpr bool is_drawn_by_lot(Key position_class, std::uint64_t lottery, int bits) {
    return (position_class ^ position_class >> 31) * lottery >> (64 - bits) == 0;
}

// These are never trained on.
[[nodiscard]] constexpr bool is_held_out(Key position_class) {
    return is_drawn_by_lot(position_class, 0xD6E8FEB86659FD93, 8);
}

}  // namespace merel::train
