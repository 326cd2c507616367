#pragma once

#include <memory>

#include "engine/tables/store.hpp"

// The tables that lie compressed inside Merel: the files of endings/ and openings/, which `merel-train` writes.
namespace merel::tables {

inline constexpr int built_in_stones = 8;

// The endings are solved with no limit but the game's own for the endgame. A double mill changes none so small.
// With empty hands, Lasker Morris is Nine Men's Morris.
[[nodiscard]] constexpr Rules built_in_rules(const Rules& rules) {
    return {.flying = rules.flying,
            .no_mill_limit = 0,
            .variant = slides_early(rules.variant) ? Variant::nine : rules.variant};
}

// With diagonals the endings are larger, and without flying eight times so.
[[nodiscard]] constexpr int built_in_stones_for(const Rules& rules) {
    if (rules.take_from_mills != TakeFromMills::last || rules.shortest_limit() > built_in_rules(rules).shortest_limit())
        return 0;
    return !has_diagonals(rules.variant) ? built_in_stones : rules.flying ? built_in_stones - 1 : 0;
}

// The openings and the book are solved for Nine Men's Morris with the usual limit, and stand in under a longer one.
[[nodiscard]] constexpr bool has_built_in_openings(const Rules& rules) {
    return proves_wins_under({.flying = rules.flying}, rules);
}

// Cheap: pages are unpacked as they are read.
[[nodiscard]] std::unique_ptr<Store> open_built_in(const Rules& rules);

// A probe applies the limit to the plies that it finds. That is exact unless the
// limit is so low as to spoil a win after the next mill; this gives the most stones for which it cannot be.
// With more, their draws still hold, but a win may in truth be a draw.
[[nodiscard]] int exact_built_in_stones(const Rules& rules);

// The openings hold the positions after up to so many placements, so that as many first turns are exact.
inline constexpr int built_in_plies = 6;

// Null if there are none for these rules.
[[nodiscard]] std::unique_ptr<Store> open_built_in_openings(const Rules& rules);

struct BuiltInFile {
    bool flying = true;
    TableId id;
    Bytes bytes;

    [[nodiscard]] bool is_opening() const { return id.ply <= built_in_plies; }
};

// Of table files that lie one after another.
[[nodiscard]] std::vector<BuiltInFile> split_files(Bytes bytes);
[[nodiscard]] std::span<const BuiltInFile> built_in_files();

}  // namespace merel::tables
