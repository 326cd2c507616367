#include "engine/platform/standard_streams.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>

namespace merel::platform {
namespace {

std::error_code unless_hung_up(int error) {
    if (error == EPIPE || error == ECONNRESET || error == EIO || error == EBADF) return {};
    return {error, std::generic_category()};
}

// Takes all that is waiting, up to a chunk, since a terminal gives pasted text one line at a time.
StandardStreams::Input read_waiting_input() {
    std::array<char, 64 << 10> chunk;
    std::size_t size = 0;
    ssize_t got = 0;
    pollfd more{STDIN_FILENO, POLLIN, 0};
    // POLLNVAL is how macOS says that it cannot poll this device.
    do {
        got = ::read(STDIN_FILENO, chunk.data() + size, chunk.size() - size);
        if (got > 0) size += got;
    } while (got > 0 && size < chunk.size() && ::poll(&more, 1, 0) > 0 && more.revents != POLLNVAL);
    const int error = got < 0 ? errno : 0;
    const bool ended = got <= 0 && error != EAGAIN && error != EINTR;
    return {{chunk.data(), size}, size == chunk.size(), ended, unless_hung_up(ended ? error : 0)};
}

}  // namespace

bool is_terminal(Stream stream) { return ::isatty(static_cast<int>(stream)) != 0; }

void survive_failed_writes() {
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
}

void fill_closed_streams() {
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (::fcntl(stream, F_GETFD) < 0) ::open("/dev/null", O_RDWR);
    }
}

StandardStreams::StandardStreams(std::function<void(Input)> on_input, std::function<void()> on_output_closed)
    : on_input_(std::move(on_input)), on_output_closed_(std::move(on_output_closed)), watcher_([this] { watch(); }) {}

StandardStreams::~StandardStreams() {
    requests_.write_end.close();
    watcher_.join();
}

void StandardStreams::read_more() const { requests_.write_end.write("r"); }

bool StandardStreams::write(std::string_view bytes, std::error_code& error) {
    if (write_all(STDOUT_FILENO, bytes)) return true;
    error = unless_hung_up(errno);
    return false;
}

// Until `requests_` is closed.
void StandardStreams::watch() {
    bool input_wanted = false;
    bool output_watched = true;
    for (;;) {
        std::array<pollfd, 3> streams{{{requests_.read_end.number(), POLLIN, 0},
                                       {input_wanted ? STDIN_FILENO : -1, POLLIN, 0},
                                       {output_watched ? STDOUT_FILENO : -1, 0, 0}}};
        if (::poll(streams.data(), streams.size(), -1) < 0) continue;
        if (char request = 0; streams[0].revents != 0) {
            if (::read(streams[0].fd, &request, 1) == 0) return;
            input_wanted = true;
        } else if (streams[2].revents != 0) {
            output_watched = false;
            on_output_closed_();
        } else if (Input input = read_waiting_input(); input.ended || !input.bytes.empty()) {
            input_wanted = false;
            on_input_(std::move(input));
        }
    }
}

}  // namespace merel::platform
