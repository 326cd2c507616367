#include "tools/tables/machine.hpp"

#include <fmt/format.h>

namespace merel {

std::string size_text(std::uint64_t bytes) {
    const auto size = static_cast<double>(bytes);
    if (size >= 1e9) return fmt::format("{:.2f} GB", size / 1e9);
    return size >= 1e6 ? fmt::format("{:.1f} MB", size / 1e6) : fmt::format("{:.0f} kB", size / 1e3);
}

}  // namespace merel
