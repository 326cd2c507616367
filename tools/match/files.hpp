#pragma once

#include <cstdint>
#include <fstream>
#include <string>
#include <string_view>

#include "engine/platform/file.hpp"

// Failures throw exceptions that name the file and the cause.
namespace merel::match {

[[nodiscard]] std::ifstream open_to_read(const std::string& path);
// The last `most` bytes of a regular file, or all that it has.
[[nodiscard]] std::string read_tail(const std::string& path, std::size_t most);
// How a failure to write `path` begins.
[[nodiscard]] std::string cannot_write(const std::string& path);

// A file that grows by whole pieces. Unbuffered: what has been written survives the process, however that ends.
class OutputFile {
public:
    // Makes the file if need be, and keeps what it holds.
    explicit OutputFile(std::string path);

    [[nodiscard]] const std::string& path() const { return path_; }
    // Zero for a pipe or a device.
    [[nodiscard]] std::uint64_t size() const { return file_.is_regular() ? file_.size() : 0; }
    // Refuses if another process holds the lock.
    void lock();
    // If an editor has put another file in its place, or it was removed, goes on with what the path names now.
    void follow_path();
    void truncate(std::uint64_t size) const { file_.truncate(size); }
    // What the file holds stays until the next piece, which takes its place in one step.
    void replace_with_next_piece();
    void append(std::string_view piece);

private:
    void reopen();

    std::string path_;
    platform::File file_;
    bool is_locked_ = false;
    bool replaces_ = false;
};

}  // namespace merel::match
