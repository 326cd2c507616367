#pragma once

#include <string_view>

namespace merel {

// As in "1.0.0".
[[nodiscard]] std::string_view version();

}  // namespace merel
