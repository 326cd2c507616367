#include "tools/tables/machine.hpp"

#include <fmt/core.h>
#include <sys/resource.h>

#include <algorithm>
#include <fstream>

namespace merel {
namespace {

// The number after this word, or else the one that starts the file.
std::optional<std::uint64_t> number_in(const std::filesystem::path& path, std::string_view key = {}) {
    std::ifstream file{path};
    for (std::string word; !key.empty() && file >> word && word != key;) {
    }
    std::uint64_t number = 0;
    return file >> number ? std::optional{number} : std::nullopt;
}

}  // namespace

std::optional<std::uint64_t> available_memory(const std::filesystem::path& root) {
    std::optional<std::uint64_t> room;
    const auto limit_to = [&](std::uint64_t bytes) { room = std::min(room.value_or(bytes), bytes); };
    if (const auto kilobytes = number_in(root / "proc/meminfo", "MemAvailable:")) limit_to(*kilobytes * 1024);

    const auto limit_to_group = [&](const std::filesystem::path& limit_file, std::string_view used_key) {
        const auto limit = number_in(limit_file);
        const std::uint64_t used = number_in(limit_file.parent_path() / "memory.stat", used_key).value_or(0);
        if (limit) limit_to(*limit - std::min(*limit, used));
    };
    const std::filesystem::path groups = root / "sys/fs/cgroup";
    limit_to_group(groups / "memory/memory.limit_in_bytes", "total_rss");
    limit_to_group(groups / "memory.max", "anon");
    std::ifstream memberships{root / "proc/self/cgroup"};
    for (std::string line; std::getline(memberships, line);) {
        if (!line.starts_with("0::/")) continue;
        for (std::filesystem::path group = line.substr(4); group.has_relative_path(); group = group.parent_path()) {
            limit_to_group(groups / group / "memory.max", "anon");
        }
    }

    if (rlimit limit{}; getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY) limit_to(limit.rlim_cur);
    return room;
}

std::string size_text(std::uint64_t bytes) {
    const auto size = static_cast<double>(bytes);
    if (size >= 1e9) return fmt::format("{:.2f} GB", size / 1e9);
    return size >= 1e6 ? fmt::format("{:.1f} MB", size / 1e6) : fmt::format("{:.0f} kB", size / 1e3);
}

}  // namespace merel
