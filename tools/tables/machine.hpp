#pragma once

#include <cstdint>
#include <string>

namespace merel {

// As in "1.72 GB".
[[nodiscard]] std::string size_text(std::uint64_t bytes);

}  // namespace merel
