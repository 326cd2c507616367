#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "engine/eval/features.hpp"
#include "engine/eval/score.hpp"

namespace merel {

// One thread's recent estimates. Most positions come up again, by another order of turns or in the next depth.
class EstimateCache {
public:
    // Where a position is kept, and what tells it from others there.
    struct Place {
        std::uint64_t* entry;
        std::uint64_t check;

        [[nodiscard]] bool is_filled() const { return (*entry ^ check) >> score_bits == 0; }
        [[nodiscard]] Score score() const { return static_cast<std::int16_t>(*entry); }
        void fill(Score score) const { *entry = check | static_cast<std::uint16_t>(score); }
    };

    // Takes no time, except at first.
    void clear() {
        entries_.resize(std::size_t{1} << index_bits);
        salt_ += 0xD6E8FEB86659FD93;
    }

    // The index and the check together are the whole hash, and no two keys have the same one.
    [[nodiscard]] Place place_of(Key key, const Context& context) {
        const Key horizon = Key{context.horizon_row - first_horizon_row} << 56;
        const std::uint64_t hash = (Position::without_side(key) | horizon) * 0x9E3779B97F4A7C15;
        return {&entries_[hash >> (64 - index_bits)], (hash + salt_) << score_bits};
    }

private:
    static constexpr int index_bits = 16;  // half a megabyte, which leaves room for weights in a core's own cache
    static constexpr int score_bits = 16;

    std::vector<std::uint64_t> entries_;
    std::uint64_t salt_ = 0;
};

}  // namespace merel
