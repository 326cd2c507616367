#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "engine/rules/game.hpp"
#include "engine/search/limits.hpp"
#include "protocol/text/words.hpp"

// Merel's own spelling of points, turns, positions and results.
namespace merel {

inline constexpr int max_clock = 1'000'000;
inline constexpr std::string_view ban_mark = "ban:";  // in a position string, before a barred slide
inline constexpr std::array<std::string_view, 4> level_names{"easy", "medium", "hard", "max"};
inline constexpr auto variant_names = [] {
    std::array<std::string_view, variant_table.size()> names{};
    std::ranges::transform(variant_table, names.begin(), &VariantRow::name);
    return names;
}();

[[nodiscard]] std::string_view to_text(Point point);
[[nodiscard]] std::string_view to_text(Side side);  // "White" or "Black"
[[nodiscard]] std::string_view to_text(Ending ending);
[[nodiscard]] std::string_view to_text(Level level);
[[nodiscard]] std::string_view to_text(Variant variant);
[[nodiscard]] std::string_view title_of(Variant variant);    // "Nine Men's Morris"
[[nodiscard]] std::string_view stone_word(Variant variant);  // "nine", "ten" or "twelve"
[[nodiscard]] std::string_view to_text(Gait gait);           // with a choice of two, "placing"
[[nodiscard]] std::string to_text(Move move);                // "none" for no turn
[[nodiscard]] std::string to_text(std::span<const Move> moves);
[[nodiscard]] std::string to_text(const Setup& setup);
[[nodiscard]] MoveList sorted_by_text(const MoveList& moves);
// Why it is barred, as a clause.
[[nodiscard]] std::string ban_text(Move barred);
// "*", "1-0", "0-1" or "1/2-1/2".
[[nodiscard]] std::string_view result_text(const std::optional<Outcome>& outcome);

[[nodiscard]] std::optional<Point> parse_point(std::string_view text);

// In any letter case. `what` names it in the error.
Result<Level> parse_level(std::string_view text, std::string_view what);
// Its name or its title, in any letter case and with any punctuation.
Result<Variant> parse_variant(std::string_view text, std::string_view what);
// Only the letters and digits, in lower case: "laskermorris".
[[nodiscard]] std::string squeezed_name(std::string_view name);

// The spelling alone, in any letter case and with or without the dash.
Result<Move> parse_move(std::string_view text);

// Why the move may not be played, in a player's words; none if it may. Draws are not considered.
[[nodiscard]] std::optional<Error> check_move(const Position& position, const Rules& rules, Move move);

// Drops one turn from the front of `words`, which must not be empty. Each capture may be a word of its own.
[[nodiscard]] std::string take_turn_text(Words& words);
// The same, if it is legal. The error quotes the turn.
Result<Move> take_legal_move(Words& words, const Position& position, const Rules& rules);

// `<board> <w|b> <White's hand> <Black's hand> <plies since a mill>`, and a word like ban:d6-d5 for each barred slide.
// No position string names its game.
Result<Setup> parse_setup(std::string_view text, Variant variant = Variant::nine);

}  // namespace merel
