#include "protocol/client/connection.hpp"

#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>

namespace merel::client {

Connection::Connection(const Program& program, const Interruption* interruption, Tap tap)
    : process_(program), interruption_(interruption), tap_(std::move(tap)) {}

bool Connection::wait(int descriptor, short event, TimePoint deadline) const {
    std::array<pollfd, 2> watched{
        pollfd{.fd = descriptor, .events = event},
        pollfd{.fd = interruption_ != nullptr ? interruption_->descriptor() : -1, .events = POLLIN}};
    while (true) {
        const std::chrono::nanoseconds left = std::max(deadline - TimePoint::clock::now(), TimePoint::duration{0});
        const timespec timeout{.tv_sec = left.count() / std::nano::den, .tv_nsec = left.count() % std::nano::den};
        const int ready = ::ppoll(watched.data(), watched.size(), &timeout, nullptr);
        if (ready < 0 && errno == EINTR) continue;
        if (ready < 0) throw_system_error("cannot wait for an engine");
        if (watched[1].revents != 0) throw Interrupted{};
        return ready > 0;
    }
}

void Connection::send(std::string_view lines, TimePoint deadline) {
    answer_bytes_ = 0;
    for (std::string_view rest = lines; tap_ && !rest.empty(); rest.remove_prefix(rest.find('\n') + 1)) {
        tap_(true, rest.substr(0, rest.find('\n')));
    }
    while (!lines.empty()) {
        const auto written = ::write(process_.input(), lines.data(), lines.size());
        if (written >= 0) {
            lines.remove_prefix(static_cast<std::size_t>(written));
        } else if (errno != EAGAIN && errno != EINTR) {
            throw_system_error("cannot write to an engine");
        } else if (!wait(process_.input(), POLLOUT, deadline)) {
            throw Fault{FaultKind::stall, "it does not read its input"};
        }
    }
}

void Connection::read_more() {
    received_.erase(0, line_start_);
    line_start_ = 0;
    searched_ = received_.size();
    if (received_.size() > max_line_bytes) {
        throw Fault{FaultKind::flood, fmt::format("a line of over {} MB", max_line_bytes >> 20)};
    }
    if (answer_bytes_ > max_answer_bytes) {
        throw Fault{FaultKind::flood, fmt::format("over {} MB for one command", max_answer_bytes >> 20)};
    }
    std::array<char, 16384> chunk;
    const auto size = ::read(process_.output(), chunk.data(), chunk.size());
    if (size < 0 && errno != EAGAIN && errno != EINTR) throw_system_error("cannot read from an engine");
    if (size < 0) return;
    if (size == 0) {
        const std::string end = process_.describe_end();
        throw Fault{FaultKind::crash, end, last_errors()};
    }
    received_.append(chunk.data(), static_cast<std::size_t>(size));
    answer_bytes_ += static_cast<std::size_t>(size);
}

std::optional<std::string_view> Connection::receive(TimePoint deadline) {
    std::size_t end = 0;
    while ((end = received_.find('\n', searched_)) == std::string::npos) {
        if (!wait(process_.output(), POLLIN, deadline)) return std::nullopt;
        read_more();
    }
    std::string_view line = std::string_view{received_}.substr(line_start_, end - line_start_);
    line_start_ = searched_ = end + 1;
    if (line.ends_with('\r')) line.remove_suffix(1);
    if (tap_) tap_(false, line);
    return line;
}

}  // namespace merel::client
