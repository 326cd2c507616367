#include "protocol/client/platform/interruption.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <cerrno>

namespace merel::client {

Interruption::Interruption() { ::fcntl(event_.write_end.number(), F_SETFL, O_NONBLOCK); }

// The pipe is never read. If it is full, it is readable already.
void Interruption::request() const { [[maybe_unused]] const auto written = ::write(event_.write_end.number(), "!", 1); }

int Interruption::descriptor() const { return event_.read_end.number(); }

void Interruption::sleep(std::chrono::milliseconds time) const {
    pollfd event{.fd = descriptor(), .events = POLLIN};
    int ready = 0;
    do {
        ready = ::poll(&event, 1, static_cast<int>(time.count()));
    } while (ready < 0 && errno == EINTR);
    if (ready > 0) throw Interrupted{};
}

}  // namespace merel::client
