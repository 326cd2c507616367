#pragma once

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "engine/platform/scramble.hpp"
#include "engine/rules/position.hpp"

namespace merel::pocket {

// What searches have proven of a position, for a loss and for a win.
struct Known {
    static constexpr std::uint8_t never = 255;

    Key key = 0;
    std::array<std::uint8_t, 2> too_few{};
    std::array<std::uint8_t, 2> enough{never, never};
    bool is_looked_up = false;
};

// Questions about neighbouring positions meet much the same ones, so their searches may share this. For one thread.
class Memory {
public:
    [[nodiscard]] Known recall(Key key) const {
        return !slots_.empty() && slots_[slot_of(key)].key == key ? slots_[slot_of(key)] : Known{key};
    }

    // Most questions take a few look-ups, so it starts small.
    void remember(const Known& known) {
        if (++remembered_ > slots_.size() / 2 && slots_.size() < most_slots) {
            const std::size_t size = std::clamp(8 * slots_.size(), first_slots, most_slots);
            for (const Known& old : std::exchange(slots_, std::vector<Known>(size))) slots_[slot_of(old.key)] = old;
        }
        slots_[slot_of(known.key)] = known;
    }

    // A measure of the work of all its searches.
    [[nodiscard]] std::uint64_t remembered() const { return remembered_; }

private:
    static constexpr std::size_t first_slots = 1 << 8;
    static constexpr std::size_t most_slots = 1 << 19;  // 8 MB

    [[nodiscard]] std::size_t slot_of(Key key) const { return platform::scramble(key) & (slots_.size() - 1); }

    std::vector<Known> slots_;
    std::uint64_t remembered_ = 0;
};

}  // namespace merel::pocket
