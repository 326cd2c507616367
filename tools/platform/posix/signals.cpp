#include "tools/platform/signals.hpp"

#include <poll.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstring>

namespace merel::platform {
namespace {

using SignalHandler = void (*)(int);

// A handler takes no argument of ours, so what it needs has to be global.
std::atomic<void (*)()> signal_callback{nullptr};
std::atomic<const char*> file_to_remove{nullptr};
std::atomic<const char*> last_words{nullptr};
std::atomic<int> noted_signal{0};

// nohup and its like ask for a signal to stay ignored.
void handle_unless_ignored(int number, SignalHandler handler) {
    if (std::signal(number, handler) == SIG_IGN) std::signal(number, SIG_IGN);
}

void call_back(int) {
    const int saved_errno = errno;
    signal_callback.load()();
    errno = saved_errno;
}

void tidy_up_and_end(int number) {
    if (const char* const path = file_to_remove) ::unlink(path);
    if (const char* const text = last_words.exchange(nullptr)) {
        [[maybe_unused]] const auto written = ::write(STDERR_FILENO, text, std::strlen(text));
    }
    std::signal(number, SIG_DFL);
    std::raise(number);
}

void tidy_up_if_stopped() {
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) handle_unless_ignored(number, tidy_up_and_end);
    std::signal(SIGXFSZ, SIG_IGN);  // a limit on file sizes is then an error like a full disk
}

void call_back_and_end(int number) {
    std::signal(number, SIG_DFL);
    call_back(number);
    std::raise(number);
}

void handle_terminal_signals(SignalHandler on_stop, SignalHandler on_crash) {
    for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGQUIT}) std::signal(number, on_stop);
    for (const int number : {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV}) std::signal(number, on_crash);
}

}  // namespace

void catch_stop_signals(void (*on_stop)()) {
    signal_callback = on_stop;
    for (const int number : {SIGINT, SIGTERM}) std::signal(number, call_back);
    handle_unless_ignored(SIGHUP, call_back);
}

void remove_if_stopped(const char* path) {
    file_to_remove = path;
    if (path != nullptr) tidy_up_if_stopped();
}

void say_if_stopped(const char* text) {
    last_words = text;
    if (text != nullptr) tidy_up_if_stopped();
}

TerminalGuard::TerminalGuard(void (*restore)()) {
    signal_callback = restore;
    handle_terminal_signals([](int number) { noted_signal = number; }, call_back_and_end);
}

TerminalGuard::~TerminalGuard() { handle_terminal_signals(SIG_DFL, SIG_DFL); }

bool TerminalGuard::was_signalled() { return noted_signal != 0; }

bool TerminalGuard::has_hung_up() {
    pollfd input{.fd = STDIN_FILENO, .events = POLLIN};
    // POLLNVAL would not tell: macOS gives it for /dev/tty.
    return ::isatty(STDIN_FILENO) == 0 || (::poll(&input, 1, 0) > 0 && (input.revents & (POLLHUP | POLLERR)) != 0);
}

void TerminalGuard::pass_on_signal() {
    // SIGQUIT would leave a core file of a process that has ended in good order.
    if (const int number = noted_signal; number != 0 && number != SIGQUIT) std::raise(number);
}

}  // namespace merel::platform
