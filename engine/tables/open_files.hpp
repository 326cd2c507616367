#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <mutex>
#include <vector>

#include "engine/platform/file.hpp"

namespace merel::tables {

// Keeps the files that were read last open, and closes the others: a game can have thousands of tables, and the
// program that uses Merel as few as 256 descriptors. Thread-safe.
class OpenFiles {
public:
    static constexpr std::size_t most_open = 16;

    // It stays open while the caller holds it. Throws std::system_error.
    [[nodiscard]] std::shared_ptr<const platform::File> open(const std::filesystem::path& path);
    // So that the next open() gets the file that is at this path now.
    void close(const std::filesystem::path& path);

private:
    struct Open {
        std::filesystem::path::string_type path;
        std::shared_ptr<const platform::File> file;
    };

    std::mutex mutex_;
    std::vector<Open> open_;  // the latest first
};

}  // namespace merel::tables
