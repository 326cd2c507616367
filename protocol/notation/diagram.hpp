#pragma once

#include <string>

#include "engine/rules/position.hpp"

namespace merel {

// The board in plain ASCII with its coordinates, as whole lines.
[[nodiscard]] std::string to_diagram(const Position& position, Variant variant);

}  // namespace merel
