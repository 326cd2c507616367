#pragma once

#include <fstream>
#include <string>
#include <string_view>

#include "protocol/client/descriptor.hpp"

// Failures throw exceptions that name the file and the cause.
namespace merel::match {

[[nodiscard]] std::ifstream open_to_read(const std::string& path);

// Unbuffered: what has been written survives the process, however that ends. Threads may write at once.
class OutputFile {
public:
    // Makes the file if need be, and keeps what it holds.
    explicit OutputFile(const std::string& path);

    [[nodiscard]] const std::string& path() const { return path_; }
    [[nodiscard]] bool is_regular() const;
    // Refuses if another process holds the lock.
    void lock() const;
    // Does nothing to a pipe or a device.
    void truncate(std::size_t size) const;
    void append(std::string_view text) const;

private:
    std::string path_;
    client::Descriptor file_;
};

}  // namespace merel::match
