#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/rules/rules.hpp"

namespace merel::wasm {

// The files, as build.js names them, with that game's network and the built-in tables for those rules.
[[nodiscard]] std::vector<std::string> data_files(std::optional<Variant> network, const std::optional<Rules>& endings);

// Whether the built-in tables for these rules are loaded, if there are any.
[[nodiscard]] bool has_endings(const Rules& rules);

}  // namespace merel::wasm
