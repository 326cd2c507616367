#pragma once

#include <atomic>
#include <chrono>
#include <filesystem>

#include "engine/tables/format.hpp"

namespace merel::tables {

// A whole file, read-only.
class MappedFile {
public:
    // Throws std::system_error.
    explicit MappedFile(std::filesystem::path path);
    ~MappedFile();
    MappedFile(const MappedFile&) = delete;
    MappedFile& operator=(const MappedFile&) = delete;

    [[nodiscard]] Bytes bytes() const { return bytes_; }

    // Reading past the end of a file that was cut short after it was mapped would kill the process, so ask first.
    // It looks at most once a millisecond.
    [[nodiscard]] bool has_shrunk() const;

private:
    std::filesystem::path path_;
    Bytes bytes_;
    std::uint64_t inode_ = 0;
    mutable std::atomic<std::chrono::steady_clock::time_point> seen_whole_{};
};

}  // namespace merel::tables
