#include "protocol/client/descriptor.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <system_error>

namespace merel::client {

void throw_system_error(const std::string& failure) {
    throw std::system_error{errno, std::generic_category(), failure};
}

Descriptor::Descriptor(int number, const std::string& failure) : number_(number) {
    // A caller may have closed a standard stream. Its number must stay free, or our output would land in this file.
    if (number >= 0 && number <= STDERR_FILENO) {
        number_ = ::fcntl(number, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
        ::close(number);
    }
    if (number_ < 0) throw_system_error(failure);
}

void Descriptor::close() {
    if (number_ >= 0) ::close(std::exchange(number_, -1));
}

Pipe::Pipe() {
    const std::string failure = "cannot open a pipe";
    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0) throw_system_error(failure);
    read_end = Descriptor{ends[0], failure};
    write_end = Descriptor{ends[1], failure};
}

}  // namespace merel::client
