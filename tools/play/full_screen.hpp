#pragma once

#include "tools/play/umpire.hpp"

namespace merel::play {

// The game on the whole terminal, until the player leaves; a game left unfinished is kept for next time.
// False, with nothing done, if there is no terminal that can show it.
[[nodiscard]] bool play_on_screen(Umpire& umpire, bool open_with_menu);

}  // namespace merel::play
