#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

namespace merel {

// The bytes that this process could still take without swapping, within the limits of its control group and its
// address space. None if the system does not say. `root` is where /proc and /sys are.
[[nodiscard]] std::optional<std::uint64_t> available_memory(const std::filesystem::path& root = "/");

// As in "1.72 GB".
[[nodiscard]] std::string size_text(std::uint64_t bytes);

}  // namespace merel
