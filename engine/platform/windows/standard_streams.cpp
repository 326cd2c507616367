#include "engine/platform/standard_streams.hpp"

#include <array>
#include <cerrno>
#include <condition_variable>
#include <mutex>

#include "engine/platform/windows/win32.hpp"

namespace merel::platform {
namespace {

HANDLE standard_handle(Stream stream) {
    constexpr std::array<DWORD, 3> names{STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE};
    return GetStdHandle(names[static_cast<std::size_t>(stream)]);
}

std::error_code unless_hung_up(int error) {
    if (error == EPIPE || error == EBADF || error == EINVAL) return {};
    return {error, std::generic_category()};
}

// A pipe gives all that is waiting, up to a chunk.
StandardStreams::Input read_waiting_input() {
    if (is_terminal(Stream::input)) {
        const std::string line = read_typed_line();
        return {.bytes = line, .ended = line.empty()};
    }
    HANDLE input = standard_handle(Stream::input);
    std::array<char, 64 << 10> chunk;
    DWORD size = 0;
    if (!ReadFile(input, chunk.data(), chunk.size(), &size, nullptr)) {
        set_errno_from_last_error();
        return {.ended = true, .error = unless_hung_up(errno)};
    }
    // An empty write to a pipe is read as nothing too, but then the pipe is still open.
    const bool ended = size == 0 && !PeekNamedPipe(input, nullptr, 0, nullptr, nullptr, nullptr);
    return {{chunk.data(), size}, size == chunk.size(), ended};
}

}  // namespace

bool is_terminal(Stream stream) {
    DWORD mode = 0;
    return GetConsoleMode(standard_handle(stream), &mode) != 0;
}

// Windows gives no file the place of a standard stream, and has no signal for a failed write.
void fill_closed_streams() {}
void survive_failed_writes() {}

// Not every kind of input lets a read be cancelled, so the thread that waits in one may outlive its StandardStreams.
struct StandardStreams::Reader {
    void run() {
        std::unique_lock lock{mutex};
        for (;;) {
            changed.wait(lock, [this] { return wanted || !on_input; });
            if (!on_input) return;
            lock.unlock();
            Input input = read_waiting_input();
            lock.lock();
            if (!on_input || (!input.ended && input.bytes.empty())) continue;
            wanted = false;
            on_input(std::move(input));
        }
    }

    std::mutex mutex;
    std::condition_variable changed;
    std::function<void(Input)> on_input;  // none once it is to end
    bool wanted = false;
};

// Only a write tells that the output has been closed.
StandardStreams::StandardStreams(std::function<void(Input)> on_input, std::function<void()> /*on_output_closed*/)
    : reader_(std::make_shared<Reader>()) {
    reader_->on_input = std::move(on_input);
    std::thread{[reader = reader_] { reader->run(); }}.detach();
}

StandardStreams::~StandardStreams() {
    const std::lock_guard lock{reader_->mutex};
    reader_->on_input = nullptr;
    reader_->changed.notify_one();
}

void StandardStreams::read_more() const {
    const std::lock_guard lock{reader_->mutex};
    reader_->wanted = true;
    reader_->changed.notify_one();
}

bool StandardStreams::write(std::string_view bytes, std::error_code& error) {
    if (write_all(HandleToLong(standard_handle(Stream::output)), bytes)) return true;
    error = unless_hung_up(errno);
    return false;
}

}  // namespace merel::platform
