#pragma once

#include "engine/search/transposition.hpp"

// How scores go into the transposition table, and when one that comes out may be believed.
namespace merel {

// In the search a proven result counts plies from the root; in the table, from its own position.
[[nodiscard]] constexpr Score to_stored(Score score, int ply) {
    if (!is_decisive(score)) return score;
    return score > 0 ? score + ply : score - ply;
}

[[nodiscard]] constexpr Score from_stored(Score score, int ply) {
    if (!is_decisive(score)) return score;
    return score > 0 ? score - ply : score + ply;
}

// Whether the entry's score is a bound of this kind (upper or lower) with `plies_left` before the no-mill draw.
// The clock is not in the key. Less time can only pull a score toward the draw, so a claim of an advantage carries
// over to more time and a claim of holding on to less; and either does where the draw was out of the search's sight.
[[nodiscard]] constexpr bool bounds(const TranspositionTable::Entry& entry, Bound kind, int plies_left) {
    if (entry.bound != kind && entry.bound != Bound::exact) return false;
    const Score claim = kind == Bound::lower ? entry.score : -entry.score;
    if (claim <= draw_score) return plies_left <= entry.plies_left || entry.plies_left > entry.depth;
    if (plies_left >= entry.plies_left) return true;
    if (!is_decisive(claim)) return plies_left > entry.depth;
    return plies_left >= (is_mate(claim) ? mate_score : table_win_score) - claim;
}

}  // namespace merel
