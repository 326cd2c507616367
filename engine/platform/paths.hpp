#pragma once

#include <filesystem>
#include <system_error>

// Where std::filesystem is not enough on Windows.
namespace merel::platform {

// As std::filesystem::absolute, which in MinGW takes \\server\share for a folder of the current drive.
// A path that cannot be made absolute comes back as it is.
[[nodiscard]] std::filesystem::path absolute_path(const std::filesystem::path& path);

// Such as NUL or \\.\pipe\name, which std::filesystem takes for files that do not exist. No such name elsewhere.
[[nodiscard]] bool is_device_name(const std::filesystem::path& path);

// Replaces `target` if it exists.
[[nodiscard]] std::error_code rename_over(const std::filesystem::path& source, const std::filesystem::path& target);

}  // namespace merel::platform
