#pragma once

#include <filesystem>
#include <fstream>
#include <span>
#include <string>
#include <string_view>

#include "protocol/record/reader.hpp"

namespace merel {

// Throws std::system_error, which names the file and the cause.
[[nodiscard]] std::ifstream open_to_read(const std::string& path);
// How the message for a failure to write `path` begins.
[[nodiscard]] inline std::string cannot_write(const std::string& path) { return "cannot write '" + path + "'"; }

// Throws UsageError if `output`, which `flag` names, is the same file as one of `inputs`, by any link or spelling.
// The files need not exist yet, so other outputs may be among `inputs`. Pipes, devices and empty paths never clash.
void refuse_to_overwrite(const std::filesystem::path& output, std::string_view flag,
                         std::span<const std::filesystem::path> inputs);

}  // namespace merel
