#include "engine/platform/paths.hpp"

#include <cerrno>

#include "engine/platform/windows/win32.hpp"

namespace merel::platform {

std::filesystem::path absolute_path(const std::filesystem::path& path) {
    std::wstring whole(GetFullPathNameW(path.c_str(), 0, nullptr, nullptr), L'\0');
    whole.resize(GetFullPathNameW(path.c_str(), static_cast<DWORD>(whole.size()), whole.data(), nullptr));
    return whole.empty() ? path : std::filesystem::path{whole};
}

bool is_device_name(const std::filesystem::path& path) { return absolute_path(path).native().starts_with(LR"(\\.\)"); }

// Virus scanners and indexers open a new file for a moment, and until they close it Windows will not rename it.
std::error_code rename_over(const std::filesystem::path& source, const std::filesystem::path& target) {
    for (DWORD wait_ms = 1; !MoveFileExW(source.c_str(), target.c_str(), MOVEFILE_REPLACE_EXISTING); wait_ms *= 2) {
        const bool in_use = GetLastError() == ERROR_ACCESS_DENIED || GetLastError() == ERROR_SHARING_VIOLATION;
        set_errno_from_last_error();
        if (!in_use || wait_ms > 2048) return {errno, std::generic_category()};
        Sleep(wait_ms);
    }
    return {};
}

}  // namespace merel::platform
