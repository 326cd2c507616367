#include "engine/platform/memory.hpp"

#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <memory>
#include <new>
#include <optional>

#ifdef __GLIBC__
#include <malloc.h>
#elif defined(__APPLE__)
#include <mach/mach.h>
#include <malloc/malloc.h>
#endif

namespace merel::platform {
namespace {

// The number after this word, or else the one that starts the file.
std::optional<std::uint64_t> number_in(const std::filesystem::path& path, std::string_view key = {}) {
    std::ifstream file{path};
    for (std::string word; !key.empty() && file >> word && word != key;) {
    }
    std::uint64_t number = 0;
    return file >> number ? std::optional{number} : std::nullopt;
}

void apply_limit(MemoryLimits& limits, std::uint64_t limit, std::uint64_t used = 0) {
    limits.total = std::min(limits.total, limit);
    limits.available = std::min(limits.available, limit - std::min(limit, used));
}

#ifdef __APPLE__
// What Activity Monitor calls "Memory Used": the rest is free, or a cache that the system gives up.
std::uint64_t system_memory_in_use() {
    vm_statistics64_data_t pages{};
    mach_msg_type_number_t size = HOST_VM_INFO64_COUNT;
    const mach_port_t host = ::mach_host_self();
    const kern_return_t status =
        ::host_statistics64(host, HOST_VM_INFO64, reinterpret_cast<host_info64_t>(&pages), &size);
    ::mach_port_deallocate(mach_task_self(), host);
    if (status != KERN_SUCCESS) return 0;
    const std::uint64_t of_programs =
        pages.internal_page_count - std::min(pages.internal_page_count, pages.purgeable_count);
    return (of_programs + pages.wire_count + pages.compressor_page_count) * vm_kernel_page_size;
}
#endif

// A group is bound by its own limit and by that of every group above it. A container may see its own as the top one.
void apply_groups(MemoryLimits& limits, const std::filesystem::path& top, std::filesystem::path group,
                  const char* limit_file, std::string_view used_key) {
    for (group = group.relative_path();; group = group.parent_path()) {
        const std::filesystem::path stat = top / group / "memory.stat";
        if (const auto limit = number_in(top / group / limit_file)) {
            // Version 1 also tells the least limit of the groups above, even of those that are out of sight.
            const std::uint64_t above = number_in(stat, "hierarchical_memory_limit").value_or(*limit);
            apply_limit(limits, std::min(*limit, above), number_in(stat, used_key).value_or(0));
        }
        if (group.empty()) return;
    }
}

}  // namespace

MemoryLimits memory_limits(const std::filesystem::path& root) {
    MemoryLimits limits;
    apply_limit(limits, static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE));
#ifdef __APPLE__
    apply_limit(limits, limits.total, system_memory_in_use());
#endif
    if (const auto kilobytes = number_in(root / "proc/meminfo", "MemAvailable:")) limits.available = *kilobytes * 1024;
    if (rlimit limit{}; getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY) {
        apply_limit(limits, limit.rlim_cur);
    }

    // A line is <number>:<controllers>:<group>. Version 2 names no controllers.
    std::string version_1;
    std::string version_2;
    std::ifstream lines{root / "proc/self/cgroup"};
    for (std::string controllers, group; std::getline(lines, controllers, ':') &&
                                         std::getline(lines, controllers, ':') && std::getline(lines, group);) {
        if (controllers.empty()) version_2 = group;
        if (controllers.find("memory") != std::string::npos) version_1 = group;
    }
    apply_groups(limits, root / "sys/fs/cgroup/memory", version_1, "memory.limit_in_bytes", "total_rss");
    apply_groups(limits, root / "sys/fs/cgroup", version_2, "memory.max", "anon");
    return limits;
}

void prefer_huge_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t size) {
#ifdef MADV_HUGEPAGE
    madvise(memory, size, MADV_HUGEPAGE);
#endif
}

LargeBuffer::LargeBuffer(std::size_t size, bool huge_pages)
    : size_(size),
      mapping_(mmap(nullptr, size + huge_page_size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)),
      data_(mapping_) {
    if (mapping_ == MAP_FAILED) throw std::bad_alloc{};
    std::size_t room = size + huge_page_size;
    std::align(huge_page_size, size, data_, room);
    if (huge_pages) prefer_huge_pages(data_, size);
}

LargeBuffer::~LargeBuffer() { munmap(mapping_, size_ + huge_page_size); }

void release_free_memory() {
#ifdef __GLIBC__
    ::malloc_trim(0);
#elif defined(__APPLE__)
    ::malloc_zone_pressure_relief(nullptr, 0);
#endif
}

}  // namespace merel::platform
