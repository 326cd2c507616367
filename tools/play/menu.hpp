#pragma once

#include "tools/play/terminal.hpp"

namespace merel::play {

struct MenuChoice {
    enum class Action : std::uint8_t { start, carry_on, quit };

    Action action = Action::start;
    Players players;
    Rules rules;
    Event typed;  // the letter that started the game, if one did
};

// The screen on which a new game is set up. `can_carry_on`: there is an unfinished game to go back to.
[[nodiscard]] MenuChoice show_menu(const Terminal& terminal, const Players& players, const Rules& rules,
                                   bool can_carry_on);

}  // namespace merel::play
