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
// The clock is not in the key, so the entry may come from a search with more or fewer plies left. Fewer plies can only
// pull a score toward the draw.
[[nodiscard]] constexpr bool bounds(const TranspositionTable::Entry& entry, Bound kind, int plies_left) {
    if (entry.bound != kind && entry.bound != Bound::exact) return false;
    // What one side is sure to get: the mover for a lower bound, the opponent for an upper one.
    const Score claim = kind == Bound::lower ? entry.score : -entry.score;
    // A side that is not ahead gains from fewer plies. More make no difference if that search never met the draw.
    if (claim <= draw_score) return plies_left <= entry.plies_left || entry.plies_left > entry.depth;
    // A side that is ahead stays so with more plies.
    if (plies_left >= entry.plies_left) return true;
    // With fewer, an estimate holds if the draw still lies beyond the depth,
    if (!is_decisive(claim)) return plies_left > entry.depth;
    // and a proven win holds if it comes in time.
    return plies_left >= (is_mate(claim) ? mate_score : table_win_score) - claim;
}

}  // namespace merel
