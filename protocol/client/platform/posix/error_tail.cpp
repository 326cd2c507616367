#include "protocol/client/platform/error_tail.hpp"

#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>

namespace merel::client {

bool ErrorTail::await_bytes() const {
    std::array<pollfd, 2> watched{pollfd{.fd = pipe_.read_end.number(), .events = POLLIN},
                                  pollfd{.fd = stop_.descriptor(), .events = POLLIN}};
    ::poll(watched.data(), watched.size(), -1);
    return watched[1].revents == 0;
}

std::size_t ErrorTail::read_waiting(std::span<char> bytes) const {
    pollfd waiting{.fd = pipe_.read_end.number(), .events = POLLIN};
    if (::poll(&waiting, 1, 0) <= 0) return 0;
    return static_cast<std::size_t>(std::max<ssize_t>(0, ::read(waiting.fd, bytes.data(), bytes.size())));
}

}  // namespace merel::client
