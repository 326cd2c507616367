#include "protocol/client/platform/interruption.hpp"

#include <poll.h>
#include <sys/eventfd.h>

#include <cerrno>

namespace merel::client {

Interruption::Interruption() : event_(::eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK), "cannot open an event") {}

void Interruption::request() const { ::eventfd_write(event_.number(), 1); }

void Interruption::sleep(std::chrono::milliseconds time) const {
    pollfd event{.fd = event_.number(), .events = POLLIN};
    int ready = 0;
    do {
        ready = ::poll(&event, 1, static_cast<int>(time.count()));
    } while (ready < 0 && errno == EINTR);
    if (ready > 0) throw Interrupted{};
}

}  // namespace merel::client
