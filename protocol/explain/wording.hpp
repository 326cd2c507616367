#pragma once

#include <string>
#include <string_view>

#include "protocol/explain/review.hpp"
#include "protocol/text/words.hpp"

// The words that the formats share. Scores for people are from the first player's side.
namespace merel {

[[nodiscard]] std::string_view name_of(Judgement judgement);  // empty for a sound turn
[[nodiscard]] std::string_view mark_of(Judgement judgement);  // "?!", "?" or "??"
[[nodiscard]] std::string_view name_of(Verdict verdict);
[[nodiscard]] std::string_view name_of(Motif::Kind kind);  // "two_threats"

[[nodiscard]] Score for_white(const Line& line, Side mover);
// "+0.35", "draw", "White wins" or, for a mate, "Black in 3".
[[nodiscard]] std::string score_text(const Line& line, Side mover, const Colours& colours);
// The same once the line's first turn is played, which brings a mate one ply nearer.
[[nodiscard]] std::string score_after(const Line& line, Side mover, const Colours& colours);
// The distance that the tables know where the score tells none, after the words `before`; or nothing at all.
[[nodiscard]] std::string distance_text(const Line& line, std::string_view before);
// "0.80", "the win" or "the game"; empty if the turn cost nothing.
[[nodiscard]] std::string cost_text(const Finding& finding);
// Of the first finding: "Best is d6 (+0.12)", or how the game ended.
[[nodiscard]] std::string advice_text(const Review& review);
// The game's title; empty for Nine Men's Morris.
[[nodiscard]] std::string_view unusual_game(const Review& review);

// "12... b4-a4"
[[nodiscard]] std::string turn_text(const Review& review, std::size_t index);
// Empty if the record does not know it. On one line, and fit to print.
[[nodiscard]] std::string known_tag(const Record& record, std::string_view name);
[[nodiscard]] std::string player_name(const Record& record, Side side);
// The record's own comment after so many turns.
[[nodiscard]] std::string comment_after(const Record& record, std::size_t turns);
// The draw that the game ran past and its turn, as a sentence; empty if there is none.
[[nodiscard]] std::string passed_draw_text(const Review& review);
// That, or else how the game ended by the rules, as a sentence; empty if it has not.
[[nodiscard]] std::string ending_text(const Review& review);
// How to get exact results under these rules, as a sentence.
[[nodiscard]] std::string solve_advice(const Rules& rules);
// Whether the results are exact or estimates, as a sentence.
[[nodiscard]] std::string basis_text(const Review& review);
// "2 blunders"
[[nodiscard]] std::string fault_count(const Review& review, Side side, Judgement judgement);
// "White: 1 inaccuracy, 0 mistakes, 2 blunders."
[[nodiscard]] std::string fault_totals(const Review& review, Side side);
// The sentence about the losing turn or a lost start, or empty.
[[nodiscard]] std::string loss_text(const Review& review);

// Fit for XML's and HTML's text and attributes.
[[nodiscard]] std::string escape_markup(std::string_view text);

}  // namespace merel
