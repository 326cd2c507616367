#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <span>

namespace merel::pocket {

// Where the bytes of a pocket file come from.
struct Source {
    // Returns how many bytes there were: fewer than asked for only at the end. It may be called from any thread, and
    // throw std::system_error.
    std::function<std::size_t(std::uint64_t offset, std::span<std::uint8_t> bytes)> read;
    std::filesystem::path name;  // for messages

    // It keeps the file open. Throws TableError.
    [[nodiscard]] static Source of_file(const std::filesystem::path& path);
    // The bytes must outlive it.
    [[nodiscard]] static Source of_bytes(std::span<const std::uint8_t> bytes, std::filesystem::path name);
};

}  // namespace merel::pocket
