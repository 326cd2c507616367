#pragma once

#include <string>
#include <utility>

namespace merel::client {

// Owns a file descriptor.
class Descriptor {
public:
    Descriptor() = default;
    // Takes what a system call has just returned. Throws std::system_error, which starts with `failure`, if that
    // failed.
    Descriptor(int number, const std::string& failure);
    ~Descriptor() { close(); }
    Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
    Descriptor& operator=(Descriptor&& other) noexcept {
        std::swap(number_, other.number_);
        return *this;
    }

    [[nodiscard]] int number() const { return number_; }  // -1 for none
    void close();

private:
    int number_ = -1;
};

// Neither end survives an exec.
struct Pipe {
    Pipe();
    Descriptor read_end;
    Descriptor write_end;
};

[[noreturn]] void throw_system_error(const std::string& failure);

}  // namespace merel::client
