#pragma once

#include <string>
#include <string_view>

namespace merel {

// Text that is safe on a terminal: UTF-8, with no control characters but line ends and tabs.
[[nodiscard]] std::string printable_lines(std::string_view text);

}  // namespace merel
