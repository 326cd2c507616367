#pragma once

#include <array>
#include <string>
#include <string_view>

#include "engine/rules/game.hpp"

// How a game ended, in words.
namespace merel {

[[nodiscard]] std::string times_text(int times);  // "twice", "three times"

// Why it is over, as a clause: "Black cannot move", "the board is full". `loser` is used only if there is one.
[[nodiscard]] std::string cause_of(Ending ending, const Rules& rules, const Position& last,
                                   std::string_view loser = {});

// "White wins: Black cannot move", or "Drawn: the board is full". The names are those of the first and second player.
[[nodiscard]] std::string describe(const Outcome& outcome, const Rules& rules, const Position& last,
                                   const std::array<std::string_view, 2>& names = {"White", "Black"});

}  // namespace merel
