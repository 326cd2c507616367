#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <system_error>

namespace merel::tables {

// An open file or folder. Failures throw std::system_error, with the path as the message.
class Descriptor {
public:
    Descriptor(std::filesystem::path path, int flags)
        : path_(std::move(path)), number_(::open(path_.c_str(), flags | O_CLOEXEC, 0666)) {
        require(number_ >= 0);
    }
    ~Descriptor() { ::close(number_); }
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;

    [[nodiscard]] int number() const { return number_; }

    // For the result of a call that sets errno.
    void require(bool succeeded) const {
        if (!succeeded) throw std::system_error{errno, std::generic_category(), path_.string()};
    }

private:
    std::filesystem::path path_;
    int number_;
};

}  // namespace merel::tables
