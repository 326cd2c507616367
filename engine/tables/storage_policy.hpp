#pragma once

#include "engine/tables/format.hpp"

// What is kept on disk, and in how much detail. It trades size against the search that a probe must do.
namespace merel::tables {

// Over the whole game, level 6 saves 3% and takes twice as long.
inline constexpr int quick_zstd_level = 1;

// These take little room, and with so many empty points a search across them would be wide.
[[nodiscard]] constexpr bool is_small(TableId id) { return id.mover + id.opponent <= 9; }

// A table that is not essential is written while others are solved from it, and then removed. A probe looks ahead to
// the essential ones instead.
[[nodiscard]] constexpr bool is_essential(TableId id) {
    if (is_small(id) || !id.is_placing() || slides_early(id.variant)) return true;
    return id.ply <= 11 || (id.ply % 2 != 0 && id.hands() > 1);
}

[[nodiscard]] constexpr Quick quick_plies(TableId id) {
    // Slower results are rare. Listing them lets a probe tell at once that all others beat the clock.
    constexpr std::uint8_t most = 24;
    if (!is_essential(id)) return {most, most};
    if (is_small(id)) return {1, 2};
    if (!id.has_slides()) return {3, 4};
    // A win's plies follow from the losses one ply on.
    return {most, 4};
}

}  // namespace merel::tables
