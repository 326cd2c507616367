#include "protocol/transport/stdio.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <cerrno>
#include <csignal>
#include <system_error>
#include <thread>

#include "protocol/session/session.hpp"

namespace merel {
namespace {

constexpr std::size_t stdin_chunk_bytes = 64 << 10;

// Otherwise the next file opened would take the place of a closed stream.
void fill_closed_standard_streams() {
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (::fcntl(stream, F_GETFD) < 0) ::open("/dev/null", O_RDWR);
    }
}

bool stream_ready(int stream, short event, int timeout_ms) {
    pollfd wanted{stream, event, 0};
    return ::poll(&wanted, 1, timeout_ms) > 0;
}

// Asio's own descriptors would not do for standard input. They cannot wait on a file, and they set O_NONBLOCK, which
// the caller's terminal or pipe shares and keeps if we are killed. So a thread does the waiting, and posts to the loop.
class StdioChannel final : public Channel {
public:
    explicit StdioChannel(const SessionConfig& config) : session_(*this, config) {
        if (::pipe(requests_.data()) != 0)
            throw std::system_error{errno, std::generic_category(), "cannot make a pipe"};
        watcher_ = std::thread{[this] { watch(); }};
    }

    ~StdioChannel() override {
        ::close(requests_[1]);
        watcher_.join();
        ::close(requests_[0]);
    }

    void run() {
        const auto keep_running = boost::asio::make_work_guard(loop_);
        post([this] { session_.start(); });
        loop_.run();
        if (failure_ != 0) throw std::system_error{failure_, std::generic_category(), failed_action_};
    }

    void write(std::string_view text) override {
        while (!text.empty() && output_open_) {
            if (const ssize_t written = ::write(STDOUT_FILENO, text.data(), text.size()); written >= 0) {
                text.remove_prefix(written);
            } else if (errno == EAGAIN) {
                stream_ready(STDOUT_FILENO, POLLOUT, -1);
            } else if (errno != EINTR) {
                note_failure(errno, "cannot write to standard output");
                output_open_ = false;
                post([this] { session_.abandon(); });
            }
        }
    }

    void read_more() override {
        while (!input_ended_ && ::write(requests_[1], "", 1) < 0 && errno == EINTR) {
        }
    }

    void post(std::function<void()> work) override { boost::asio::post(loop_, std::move(work)); }
    void close() override { loop_.stop(); }

private:
    void note_failure(int error, const char* action) {
        // The other end has left, or the terminal has hung up: an ordinary way to finish.
        if (error == EPIPE || error == ECONNRESET || error == EIO || error == EBADF) return;
        failure_ = error;
        failed_action_ = action;
    }

    // On the watcher's thread, until `requests_` is closed.
    void watch() {
        bool input_wanted = false;
        bool output_watched = true;
        for (;;) {
            std::array<pollfd, 3> streams{{{requests_[0], POLLIN, 0},
                                           {input_wanted ? STDIN_FILENO : -1, POLLIN, 0},
                                           {output_watched ? STDOUT_FILENO : -1, 0, 0}}};
            if (::poll(streams.data(), streams.size(), -1) < 0) continue;
            if (char request = 0; streams[0].revents != 0) {
                if (::read(requests_[0], &request, 1) == 0) return;
                input_wanted = true;
            } else if (streams[2].revents != 0) {
                output_watched = false;
                post([this] { session_.abandon(); });
            } else {
                input_wanted = !pass_on_input();
            }
        }
    }

    // Takes all that is waiting, up to a chunk, since a terminal gives pasted text one line at a time.
    // False if there was nothing after all.
    bool pass_on_input() {
        std::size_t size = 0;
        ssize_t got = 0;
        do {
            got = ::read(STDIN_FILENO, chunk_.data() + size, chunk_.size() - size);
            if (got > 0) size += got;
        } while (got > 0 && size < chunk_.size() && stream_ready(STDIN_FILENO, POLLIN, 0));
        const int error = got < 0 ? errno : 0;
        const bool ended = got <= 0 && error != EAGAIN && error != EINTR;
        if (size == 0 && !ended) return false;

        post([this, bytes = std::string{chunk_.data(), size}, ended, error] {
            if (error != 0 && ended) note_failure(error, "cannot read standard input");
            input_ended_ = ended;
            session_.receive(bytes, bytes.size() == stdin_chunk_bytes);
            if (ended) session_.end_input();
        });
        return true;
    }

    boost::asio::io_context loop_;
    bool input_ended_ = false;
    bool output_open_ = true;
    int failure_ = 0;
    const char* failed_action_ = "";
    Session session_;

    std::array<int, 2> requests_{};  // a pipe to the watcher: one byte for each read_more()
    std::array<char, stdin_chunk_bytes> chunk_;
    std::thread watcher_;
};

}  // namespace

void run_stdio_session(const SessionConfig& config) {
    fill_closed_standard_streams();
    std::signal(SIGPIPE, SIG_IGN);
    StdioChannel{config}.run();
}

}  // namespace merel
