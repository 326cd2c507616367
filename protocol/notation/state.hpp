#pragma once

#include <string>

#include "engine/rules/game.hpp"

namespace merel {

// All that a front-end draws, as one line of JSON without its end. docs/protocol.md lists the fields.
[[nodiscard]] std::string to_state_json(const Game& game);

}  // namespace merel
