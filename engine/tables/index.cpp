#include "engine/tables/index.hpp"

namespace merel::tables {

TableIndex::TableIndex(TableId id) : id_(id) {
    for (int theirs = 0; theirs <= most_stones_per_side; ++theirs) {
        Group& group = groups_[theirs];
        const int their_ring = id.opponent - theirs;
        for (int ours = 0; ours <= id.mover; ++ours) {
            const std::uint32_t size =
                choose(ring_points, their_ring) * choose(ring_points - their_ring, id.mover - ours);
            const std::uint32_t blocks = size == 0 ? 0 : choose(rim_points - theirs, ours);
            group.sections[ours] = {group.row_size, group.row_blocks, blocks, size};
            group.row_size += blocks * size;
            group.row_blocks += blocks;
        }
        const auto rows = static_cast<std::uint32_t>(group.row_size == 0 ? 0 : geometry_.least_rims(theirs).size());
        groups_[theirs + 1] = {group.offset + rows * group.row_size, group.first_block + rows * group.row_blocks,
                               group.first_row + rows};
    }
}

Row TableIndex::row(std::uint32_t number) const {
    int stones = 0;
    while (groups_[stones + 1].first_row <= number) ++stones;
    const Group& group = groups_[stones];
    const std::uint32_t within = number - group.first_row;
    return {.rim = geometry_.least_rims(stones)[within],
            .rim_stones = stones,
            .ring_stones = id_.opponent - stones,
            .offset = group.offset + within * group.row_size,
            .size = group.row_size,
            .first_block = group.first_block + within * group.row_blocks,
            .block_count = group.row_blocks};
}

std::optional<Position> TableIndex::position_at(std::uint32_t offset) const {
    const Group* group = groups_.data();
    while (group[1].offset <= offset) ++group;
    const Row its_row = row(group->first_row + (offset - group->offset) / group->row_size);

    offset -= its_row.offset;
    int stones = id_.mover;
    while (group->sections[stones].offset > offset) --stones;
    const Section& section = group->sections[stones];
    offset -= section.offset;

    const Rim rim = geometry_.subset_at(stones, offset / section.block_size, whole_rim ^ its_row.rim);
    if (is_spare(its_row, rim)) return std::nullopt;
    const RingStones ring = geometry_.rings(id_.mover - stones, its_row.ring_stones)[offset % section.block_size];
    return id_.position(board_of(rim, ring.mover), board_of(its_row.rim, ring.opponent));
}

}  // namespace merel::tables
