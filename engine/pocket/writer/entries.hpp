#pragma once

#include <vector>

#include "engine/pocket/stored.hpp"
#include "engine/tables/solver/work_table.hpp"

// The stored positions of a table, in pieces that threads can work on.
namespace merel::pocket {

// A result of up to so many plies is stored without them, as a short search finds those. While placing, only the plies
// are stored that the clock of a game could cut short.
[[nodiscard]] constexpr int quick_plies(tables::TableId id) {
    if (id.is_placing()) return usual_rules.no_mill_limit - id.ply;
    return std::min(id.mover, id.opponent) == fewest_stones ? 6 : 12;
}

// Some rows on end. They do not depend on the number of threads, and so neither does the file.
struct Piece {
    std::uint32_t first_row = 0;
    std::uint32_t end_row = 0;
    std::uint32_t offset = 0;
    std::uint32_t size = 0;
};

[[nodiscard]] inline std::vector<Piece> pieces_of(const tables::TableIndex& index) {
    constexpr std::uint32_t least_entries = 1 << 21;
    std::vector<Piece> pieces;
    for (std::uint32_t number = 0; number < index.row_count(); ++number) {
        const tables::Row row = index.row(number);
        if (pieces.empty() || pieces.back().size >= least_entries) pieces.push_back({number, number, row.offset});
        ++pieces.back().end_row;
        pieces.back().size += row.size;
    }
    return pieces;
}

// Calls visit(offset, Position, Code), by rising offset.
template <typename Visit>
void for_each_stored(const tables::WorkTable& table, const Piece& piece, const Visit& visit) {
    const tables::TableIndex& index = table.index();
    const tables::TableId id = index.id();
    for (std::uint32_t number = piece.first_row; number < piece.end_row; ++number) {
        const tables::Row row = index.row(number);
        index.for_each_block(row, [&](const tables::Block& block) {
            if (index.is_spare(row, block.rim)) return;
            std::uint32_t offset = block.offset;
            for (const tables::RingStones ring : tables::Geometry::get().rings(block.ring_stones, row.ring_stones)) {
                const Position position =
                    id.position(tables::board_of(block.rim, ring.mover), tables::board_of(row.rim, ring.opponent));
                if (is_stored(position, id)) visit(offset, position, table.codes()[offset]);
                ++offset;
            }
        });
    }
}

}  // namespace merel::pocket
