#pragma once

#include <filesystem>
#include <span>
#include <string_view>

namespace merel {

// Throws UsageError if `output`, which `flag` names, is the same file as one of `inputs`, by any link or spelling.
// The files need not exist yet, so other outputs may be among `inputs`. Pipes, devices and empty paths never clash.
void refuse_to_overwrite(const std::filesystem::path& output, std::string_view flag,
                         std::span<const std::filesystem::path> inputs);

}  // namespace merel
