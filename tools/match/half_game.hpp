#pragma once

#include <string>
#include <string_view>

// The end of a PGN file, where a kill or a full disk may have left half a game, and a person anything at all.
namespace merel::match {

// The end of `tail`, if that is the start of a game as a match writes it and nothing more. Otherwise empty.
[[nodiscard]] std::string find_half_game(std::string_view tail);

// Empty if it was cut before the end of its MatchId.
[[nodiscard]] std::string_view run_of_half_game(std::string_view half);
[[nodiscard]] bool is_half_game_of(std::string_view half, const std::string& event, std::string_view run);

// What must follow `tail` so that the next game stands by itself, for any program that reads PGN.
[[nodiscard]] std::string separator_after(std::string_view tail);

}  // namespace merel::match
