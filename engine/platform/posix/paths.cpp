#include "engine/platform/paths.hpp"

namespace merel::platform {

std::filesystem::path absolute_path(const std::filesystem::path& path) {
    std::error_code error;
    const std::filesystem::path whole = std::filesystem::absolute(path, error);
    return error ? path : whole;
}

bool is_device_name(const std::filesystem::path& /*path*/) { return false; }

std::error_code rename_over(const std::filesystem::path& source, const std::filesystem::path& target) {
    std::error_code error;
    std::filesystem::rename(source, target, error);
    return error;
}

}  // namespace merel::platform
