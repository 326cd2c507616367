#pragma once

#include <iosfwd>

#include "tools/play/umpire.hpp"

namespace merel::play {

// The game in plain ASCII lines, until `quit` or the end of the input: for pipes, screen readers and small terminals.
// False if a line was refused.
bool play_in_lines(Umpire& umpire, std::istream& input, std::ostream& output);

}  // namespace merel::play
