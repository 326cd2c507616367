#pragma once

#include <optional>
#include <string>

#include "engine/pocket/source.hpp"

namespace merel::wasm {

// The pocket tables that JavaScript holds, if this value of TablePath stands for them.
[[nodiscard]] std::optional<pocket::Source> find_pocket(const std::string& table_path);

}  // namespace merel::wasm
