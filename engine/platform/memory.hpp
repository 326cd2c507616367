#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <limits>

namespace merel::platform {

// In bytes, within the limits of the process's container (its control groups) and of its address space.
struct MemoryLimits {
    static constexpr std::uint64_t unknown = std::numeric_limits<std::uint64_t>::max();

    std::uint64_t total = unknown;
    std::uint64_t available = unknown;  // now, without swapping
};

// `root` is where /proc and /sys are.
[[nodiscard]] MemoryLimits memory_limits(const std::filesystem::path& root = "/");

// Huge pages make scattered reads quicker, and the first touch of each slower. The memory must be aligned to one.
inline constexpr std::size_t huge_page_size = std::size_t{2} << 20;
void prefer_huge_pages(void* memory, std::size_t size);

// A large block of zeros, whose pages are claimed only as they are used.
class LargeBuffer {
public:
    // Throws std::bad_alloc.
    LargeBuffer(std::size_t size, bool huge_pages);
    ~LargeBuffer();
    LargeBuffer(const LargeBuffer&) = delete;
    LargeBuffer& operator=(const LargeBuffer&) = delete;

    [[nodiscard]] void* data() const { return data_; }
    [[nodiscard]] std::size_t size() const { return size_; }

private:
    std::size_t size_;
    void* mapping_;
    void* data_;
};

// Gives freed memory back to the system; glibc would keep it for later.
void release_free_memory();

}  // namespace merel::platform
