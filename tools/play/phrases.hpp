#pragma once

#include <string>
#include <vector>

#include "protocol/explain/review.hpp"
#include "tools/play/play_session.hpp"

// What the game says to its players. Each is empty when there is nothing to say.
namespace merel::play {

// The game, and those of its rules that are not the usual ones: "Lasker Morris (flying off)".
[[nodiscard]] std::string title_phrase(const Rules& rules);
// "Merel moved d6-d5, closed a mill and took b4."
[[nodiscard]] std::string last_turn_phrase(const PlaySession& session);
// What the player to move must do now.
[[nodiscard]] std::string prompt_phrase(const PlaySession& session);
// Who won and why; or else a puzzle's task, or a draw that is near.
[[nodiscard]] std::string status_phrase(const PlaySession& session);
// "Hint: move d6-d5."
// The stones that a turn takes, but for one that the part already `made` has: "b4", or "b4 and a7".
[[nodiscard]] std::string victims_phrase(Move move, Move made = {});
[[nodiscard]] std::string hint_phrase(Move move);
// A word of advice that fits the phase of the game.
[[nodiscard]] std::string tip_phrase(const Game& game);

// Pages are paragraphs, to be wrapped.
using Page = std::vector<std::string>;
[[nodiscard]] Page rules_page(const PlaySession& session);
[[nodiscard]] Page tips_page(const PlaySession& session);
// The people's faults, with the reason for each.
[[nodiscard]] Page review_page(const PlaySession& session, const Review& review);

}  // namespace merel::play
