#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>

#include "engine/rules/symmetry.hpp"
#include "engine/tables/table_id.hpp"

namespace merel::train {

// A position and its exact value, in eight bytes.
struct Sample {
    std::uint64_t ours : 24 = 0;
    std::uint64_t theirs : 24 = 0;
    std::uint64_t hands : 5 = 0;
    std::uint64_t flying : 1 = 1;
    std::int64_t result : 2 = 0;  // 1 won, 0 drawn, -1 lost; while placing, with the clock of a game from the start
    // With empty hands, to the next mill. 0 stands for at most `quick_plies`, and is all that the tables hold of most.
    std::uint64_t plies : 6 = 0;
    std::uint64_t timed : 1 = 0;  // `plies` is known whatever the result, so it may be shown with any clock

    static constexpr int quick_plies = 24;

    [[nodiscard]] static Sample of(const Position& position, bool flying) {
        return {position.ours(), position.theirs(), static_cast<std::uint64_t>(position.hands()), flying};
    }
    [[nodiscard]] Position position() const {
        return tables::TableId{.ply = tables::placing_plies - static_cast<int>(hands)}.position(ours, theirs);
    }
};

// Unwraps a probe.
template <typename Value>
[[nodiscard]] Value exact(const std::optional<Value>& probed) {
    if (!probed) {
        throw std::runtime_error{
            "the whole tables are needed: run merel solve --keep-all with --flying on and with --flying off"};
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
