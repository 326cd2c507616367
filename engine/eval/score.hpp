#pragma once

namespace merel {

// For the player to move, 100 to a stone.
using Score = int;

inline constexpr int max_depth = 120;
inline constexpr int max_ply = 160;
inline constexpr int longest_mate = 250;  // plies; the tables see further than the search

inline constexpr Score draw_score = 0;
inline constexpr Score max_evaluation = 3000;    // no estimate is larger
inline constexpr Score table_win_score = 20000;  // less the plies to the next mill: won, but the end is not in sight
inline constexpr Score mate_score = 30000;       // less the plies to the end of the game
inline constexpr Score infinite_score = mate_score + 1;

[[nodiscard]] constexpr Score mate_in(int plies) { return mate_score - plies; }
[[nodiscard]] constexpr Score mated_in(int plies) { return plies - mate_score; }
[[nodiscard]] constexpr bool is_mate(Score score) {
    return score >= mate_in(longest_mate) || score <= mated_in(longest_mate);
}
// Proven, by a mate or by the tables.
[[nodiscard]] constexpr bool is_decisive(Score score) { return score > max_evaluation || score < -max_evaluation; }

// The next two need is_mate(score), and are negative for the loser.
[[nodiscard]] constexpr int mate_plies(Score score) { return score > 0 ? mate_score - score : -mate_score - score; }
[[nodiscard]] constexpr int mate_moves(Score score) { return (mate_plies(score) + (score > 0 ? 1 : 0)) / 2; }

// Chances in thousandths, adding up to 1000.
struct Wdl {
    int win = 0;
    int draw = 1000;
    int loss = 0;

    constexpr bool operator==(const Wdl&) const = default;
};

}  // namespace merel
