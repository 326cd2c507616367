#pragma once

#include <iosfwd>

#include "tools/play/controller.hpp"

namespace merel::play {

// The game in plain ASCII lines, until `quit` or the end of the input: for pipes, screen readers and small terminals.
// False if a line was refused. `last_game`, if given, keeps the game after each change.
bool play_in_lines(Controller& controller, std::istream& input, std::ostream& output, LastGame* last_game = nullptr);

// The game on the whole terminal, until the player leaves; a game left unfinished is kept for next time.
// False, with nothing done, if there is no terminal that can show it.
[[nodiscard]] bool play_on_screen(Controller& controller, LastGame& last_game, bool open_with_menu);

}  // namespace merel::play
