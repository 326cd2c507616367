#pragma once

#include <span>
#include <string>

#include "engine/pocket/guesser.hpp"

namespace merel::pocket {

// The bytes of a file, from what encode_table() gave with these networks.
[[nodiscard]] std::string assemble(const Networks& networks, std::span<const std::string> encoded_tables);

}  // namespace merel::pocket
