#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>

#include "engine/rules/symmetry.hpp"

namespace merel::train {

// A position that a search visited, in canonical form, and its exact value.
struct Sample {
    Key key = 0;
    bool flying = true;
    std::uint8_t clock = 0;
    std::int8_t result = 0;  // 1 won, 0 drawn, -1 lost
    // To the next mill. With empty hands it is known and `result` is for a fresh clock, so any clock can be trained on.
    // While placing it is 0, and `result` is for `clock`.
    std::uint8_t plies = 0;
    std::uint32_t page = 0;  // its table and place there, for sorting

    [[nodiscard]] static Key key_of(const Position& position) {
        return Position::without_side(canonical(position).key);
    }
    [[nodiscard]] Position position() const { return Position::from_key(key); }
};

// Unwraps a probe.
template <typename Value>
[[nodiscard]] Value exact(const std::optional<Value>& probed) {
    if (!probed)
        throw std::runtime_error{"the whole tables are needed: run merel solve with --flying on and with --flying off"};
    return *probed;
}

// One position in 32 is never trained on. The key is canonical, so its mirror images and its colours go with it.
[[nodiscard]] constexpr bool is_held_out(Key key) { return (key ^ key >> 31) * 0xD6E8FEB86659FD93 >> 59 == 0; }

}  // namespace merel::train
