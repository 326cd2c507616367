#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/platform/atomic_file.hpp"

namespace merel::analyse {

// Standard output, or a file that keeps its old contents until commit(), also if a signal ends the program.
// Throws std::system_error if it cannot be written.
class Output {
public:
    // An empty path means standard output. Nothing is opened until there is something to write.
    explicit Output(std::string path) : path_(std::move(path)) {}
    ~Output();
    Output(const Output&) = delete;
    Output& operator=(const Output&) = delete;

    void write(std::string_view text);
    void flush();
    void commit();

    [[nodiscard]] const std::string& path() const { return path_; }

private:
    std::string path_;
    std::string unfinished_path_;
    std::optional<platform::AtomicFile> file_;
    std::string buffer_;
};

}  // namespace merel::analyse
