#include "tools/cli/files.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <system_error>

#include "engine/platform/atomic_file.hpp"
#include "engine/platform/paths.hpp"
#include "tools/cli/flags.hpp"

namespace merel {
namespace {

namespace fs = std::filesystem;

bool is_same_file(const fs::path& output, const fs::path& other) {
    if (output.empty() || other.empty()) return false;
    std::error_code unknown;
    if (fs::exists(output, unknown))
        return fs::is_regular_file(output, unknown) && fs::equivalent(output, other, unknown);
    // Two files that are yet to be made are the same if they have one name in one folder.
    const fs::path first = platform::absolute_path(platform::link_target(output));
    const fs::path second = platform::absolute_path(platform::link_target(other));
    return first.filename() == second.filename() && fs::equivalent(first.parent_path(), second.parent_path(), unknown);
}

}  // namespace

std::ifstream open_to_read(const std::string& path) {
    // Windows would say "Permission denied" of a folder, and "Invalid argument" of a pattern that nothing matches.
    std::error_code unknown;
    const bool is_folder = fs::is_directory(path, unknown);
    std::ifstream file{fs::path{path}, std::ios::binary};
    if (file && !is_folder) return file;
    const int cause = is_folder ? EISDIR : errno == EINVAL ? ENOENT : errno;
    throw std::system_error{cause, std::generic_category(), fmt::format("cannot read '{}'", path)};
}

void refuse_to_overwrite(const fs::path& output, std::string_view flag, std::span<const fs::path> inputs) {
    for (const fs::path& input : inputs) {
        if (!is_same_file(output, input)) continue;
        throw UsageError{fmt::format("{} would write over '{}', which this command also uses; name another file", flag,
                                     input.string())};
    }
}

}  // namespace merel
