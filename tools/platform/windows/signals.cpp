#include "tools/platform/signals.hpp"

#include <atomic>
#include <cstdio>
#include <cstdlib>

#include "engine/platform/windows/win32.hpp"

// Windows calls a handler on a thread of its own, for Ctrl-C, Ctrl-Break, a closed window, logging off and shutdown.
namespace merel::platform {
namespace {

// A handler takes no argument of ours, so what it needs has to be global.
std::atomic<void (*)()> stop_callback{nullptr};
std::atomic<const char*> file_to_remove{nullptr};
std::atomic<const char*> last_words{nullptr};
std::atomic<bool> stop_noted{false};

BOOL WINAPI call_back(DWORD event) {
    stop_callback.load()();
    // After the others the process ends as soon as this returns. Waiting gives it five seconds to finish by itself.
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) Sleep(INFINITE);
    return TRUE;
}

BOOL WINAPI tidy_up(DWORD /*event*/) {
    if (const char* const path = file_to_remove) DeleteFileW(widen(path).c_str());
    if (const char* const text = last_words.exchange(nullptr)) std::fputs(text, stderr);
    return FALSE;
}

void tidy_up_if_stopped() { [[maybe_unused]] static const BOOL is_installed = SetConsoleCtrlHandler(tidy_up, TRUE); }

}  // namespace

void catch_stop_signals(void (*on_stop)()) {
    stop_callback = on_stop;
    SetConsoleCtrlHandler(call_back, TRUE);
}

void remove_if_stopped(const char* path) {
    file_to_remove = path;
    tidy_up_if_stopped();
}

void say_if_stopped(const char* text) {
    last_words = text;
    tidy_up_if_stopped();
}

// The game has a screen buffer of its own, which Windows takes away after a crash.
TerminalGuard::TerminalGuard(void (* /*restore*/)()) {
    catch_stop_signals([] { stop_noted = true; });
}

TerminalGuard::~TerminalGuard() { SetConsoleCtrlHandler(call_back, FALSE); }

bool TerminalGuard::was_signalled() { return stop_noted; }

bool TerminalGuard::has_hung_up() {
    DWORD events = 0;
    return !GetNumberOfConsoleInputEvents(GetStdHandle(STD_INPUT_HANDLE), &events);
}

void TerminalGuard::pass_on_signal() {
    if (stop_noted) std::exit(static_cast<int>(STATUS_CONTROL_C_EXIT));
}

}  // namespace merel::platform
