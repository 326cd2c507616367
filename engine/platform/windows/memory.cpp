#include "engine/platform/memory.hpp"

#include <new>

#include "engine/platform/windows/win32.hpp"

namespace merel::platform {

MemoryLimits memory_limits(const std::filesystem::path& /*root*/) {
    MEMORYSTATUSEX status{.dwLength = sizeof status};
    // Wine gives zeros to a thread that asks while another does.
    if (!GlobalMemoryStatusEx(&status) || status.ullTotalPhys == 0) return {};
    return {.total = status.ullTotalPhys, .available = status.ullAvailPhys};
}

// Windows keeps large pages for accounts with a privilege that users lack.
void prefer_huge_pages(void* /*memory*/, std::size_t /*size*/) {}

LargeBuffer::LargeBuffer(std::size_t size, bool /*huge_pages*/)
    : size_(size), mapping_(VirtualAlloc(nullptr, size, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE)), data_(mapping_) {
    if (mapping_ == nullptr && size > 0) throw std::bad_alloc{};
}

LargeBuffer::~LargeBuffer() { VirtualFree(mapping_, 0, MEM_RELEASE); }

void release_free_memory() {}

}  // namespace merel::platform
