#pragma once

#include <bitset>

#include "engine/tables/solver/sweep.hpp"

namespace merel::tables {

// The plans know no mill that takes nothing, and no ban. Where either may matter, this finds the worth of an entry's
// best turn again, with the ordinary generator. For one row of one sweep.
class OddEntries {
public:
    OddEntries(const Sweep& sweep, const Row& row);

    // `best` is what the plans have made of the block. Throws TableError.
    void mend(const Block& block, Code* best) const {
        if (safe_rings_.any() || sweep_.barred != nullptr) mend_some(block, best);
    }

private:
    // The sweep inlines all that it calls.
    [[gnu::noinline]] void mend_some(const Block& block, Code* best) const;
    [[nodiscard]] Code best_turn(const Position& position, std::uint32_t offset) const;

    const Geometry& geometry_ = Geometry::get();
    const Sweep& sweep_;
    Row row_;
    std::bitset<256> safe_rings_;  // of the opponent: with these, mills protect all his stones
};

}  // namespace merel::tables
