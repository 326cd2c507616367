#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "engine/platform/file.hpp"
#include "tools/cli/files.hpp"
#include "tools/match/config.hpp"

// Failures throw exceptions that name the file and the cause.
namespace merel::match {

// The last `most` bytes of a regular file, or all that it has.
[[nodiscard]] std::string read_tail(const std::string& path, std::size_t most);
// Calls `on_line` for each line that ends within the first `size` bytes, and returns what follows the last of them.
std::string read_lines(const std::string& path, std::uint64_t size,
                       const std::function<void(std::string_view)>& on_line);

// A file that grows by whole pieces. Unbuffered: what has been written survives the process, however that ends.
class OutputFile {
public:
    // Makes the file if need be, and keeps what it holds.
    explicit OutputFile(std::string path) : path_(std::move(path)) { reopen(); }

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
    [[nodiscard]] bool is_to_be_replaced() const { return replaces_; }
    void append(std::string_view piece);

private:
    void reopen();

    std::string path_;
    platform::File file_;
    bool is_locked_ = false;
    bool replaces_ = false;
};

// Writes to the file behind -log, plain or as gzip. Either can be read up to the last write if the process is killed.
[[nodiscard]] std::function<void(std::string_view)> open_log(const Config& config);

}  // namespace merel::match
