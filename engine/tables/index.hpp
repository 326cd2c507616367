#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "engine/tables/geometry.hpp"
#include "engine/tables/table_id.hpp"

// Where a position lies in its table. The board splits into the ring (r) and the rim (#):
//
//   # ----------- # ----------- #     table  | row 0            | row 1            | ...
//   |    r ------ r ------ r    |            one for each class, under the 16 symmetries, of the opponent's rim
//   |    |    # - # - #    |    |
//   # -- r -- #       # -- r -- #     row    | block 0 | block 1 | block 2 | ...
//   |    |    # - # - #    |    |            one for each rim of the mover's, on the points left free
//   |    r ------ r ------ r    |
//   # ----------- # ----------- #     block  |e|e|e|e|e|e| ...
//                                            one entry for each way to put both players' other stones on the ring
//
// Rows are grouped by the opponent's number of stones on the rim, and a row's blocks by the mover's. Within such a
// group or section all sizes are equal, so an offset is a sum of products.
//
// A turn leaves the opponent's rim alone, so it stays inside a row. Changing the player to move swaps the two rims, so
// it maps a whole block onto a block. That is what lets the solver work on blocks, with vectors.
namespace merel::tables {

struct Row {
    Rim rim = 0;
    int rim_stones = 0;
    int ring_stones = 0;
    std::uint32_t offset = 0;  // of its first entry
    std::uint32_t size = 0;
    std::uint32_t first_block = 0;
    std::uint32_t block_count = 0;
};

struct Block {
    Rim rim = 0;
    int ring_stones = 0;
    std::uint32_t offset = 0;
    std::uint32_t size = 0;
    std::uint32_t number = 0;
};

class TableIndex {
public:
    struct Place {
        std::uint32_t offset = 0;
        std::uint32_t block = 0;
        int symmetry = 0;  // turns the position into the one that is stored there
    };

    explicit TableIndex(TableId id);

    [[nodiscard]] TableId id() const { return id_; }
    [[nodiscard]] std::uint32_t size() const { return groups_.back().offset; }
    [[nodiscard]] std::uint32_t block_count() const { return groups_.back().first_block; }
    [[nodiscard]] std::uint32_t row_count() const { return groups_.back().first_row; }
    [[nodiscard]] Row row(std::uint32_t number) const;

    // The block of the mover's rim in the opponent's row after `symmetry`, which must make the latter least.
    [[nodiscard]] Place place(Rim mover, Rim opponent, int symmetry) const {
        const Group& group = groups_[geometry_.stones(opponent)];
        const Section& section = group.sections[geometry_.stones(mover)];
        const std::uint32_t row = geometry_.rim_class(opponent).number;
        const std::uint32_t rank = geometry_.rank_within(geometry_.turn_rim(mover, symmetry),
                                                         whole_rim ^ geometry_.turn_rim(opponent, symmetry));
        return {group.offset + row * group.row_size + section.offset + rank * section.block_size,
                group.first_block + row * group.row_blocks + section.first_block + rank, symmetry};
    }

    // A row whose rim is symmetric has several images of a block. The one with the least rim counts, and the others
    // are spare: they keep the arithmetic simple, and hold draws, which take no room on disk.
    [[nodiscard]] Place locate(Rim mover, Rim opponent) const {
        const unsigned symmetries = geometry_.rim_class(opponent).symmetries;
        int best = std::countr_zero(symmetries);
        for_each_bit(symmetries & (symmetries - 1), [&](int symmetry) {
            if (geometry_.turn_rim(mover, symmetry) < geometry_.turn_rim(mover, best)) best = symmetry;
        });
        return place(mover, opponent, best);
    }

    [[nodiscard]] bool is_spare(const Row& row, Rim mover) const {
        bool spare = false;
        for_each_bit(geometry_.rim_class(row.rim).symmetries & ~1U,
                     [&](int symmetry) { spare |= geometry_.turn_rim(mover, symmetry) < mover; });
        return spare;
    }

    // The position must belong to this table.
    [[nodiscard]] std::uint32_t offset_of(const Position& position) const {
        const Place block = locate(rim_of(position.ours()), rim_of(position.theirs()));
        return block.offset + geometry_.ring_slot(geometry_.turn_ring(ring_of(position.ours()), block.symmetry),
                                                  geometry_.turn_ring(ring_of(position.theirs()), block.symmetry));
    }
    // None in a spare block.
    [[nodiscard]] std::optional<Position> position_at(std::uint32_t offset) const;

    template <typename Visit>
    void for_each_block(const Row& row, Visit&& visit) const {
        Block block{.offset = row.offset, .number = row.first_block};
        for (int stones = 0; stones <= id_.mover; ++stones) {
            const Section& section = groups_[row.rim_stones].sections[stones];
            block.ring_stones = id_.mover - stones;
            block.size = section.block_size;
            for (std::uint32_t rank = 0; rank < section.block_count; ++rank) {
                block.rim = geometry_.subset_at(stones, rank, whole_rim ^ row.rim);
                visit(block);
                block.offset += block.size;
                ++block.number;
            }
        }
    }

private:
    // The blocks of a row with so many of the mover's stones on the rim.
    struct Section {
        std::uint32_t offset = 0;
        std::uint32_t first_block = 0;
        std::uint32_t block_count = 0;
        std::uint32_t block_size = 0;
    };
    // The rows with so many of the opponent's stones on the rim.
    struct Group {
        std::uint32_t offset = 0;
        std::uint32_t first_block = 0;
        std::uint32_t first_row = 0;
        std::uint32_t row_size = 0;
        std::uint32_t row_blocks = 0;
        std::array<Section, most_stones_per_side + 1> sections{};
    };

    const Geometry& geometry_ = Geometry::get();
    TableId id_;
    std::array<Group, most_stones_per_side + 2> groups_{};  // the last is empty, and marks the end
};

}  // namespace merel::tables
