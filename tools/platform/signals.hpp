#pragma once

// How a program meets Ctrl-C, kill and a closed terminal. Signal handlers belong to the process, so a program uses
// one of these three ways. The callbacks run in a signal handler.
namespace merel::platform {

// Calls `on_stop` in place of ending the process.
void catch_stop_signals(void (*on_stop)());

// Before the process ends, removes a file and writes to standard error. Each text must stay alive until the next call;
// null means none.
void remove_if_stopped(const char* path);
void say_if_stopped(const char* text);

// For a program that has taken over the terminal. While this lives, a signal to stop is only noted.
class TerminalGuard {
public:
    // `restore` puts the terminal back if the program crashes.
    explicit TerminalGuard(void (*restore)());
    ~TerminalGuard();
    TerminalGuard(const TerminalGuard&) = delete;
    TerminalGuard& operator=(const TerminalGuard&) = delete;

    [[nodiscard]] static bool was_signalled();
    [[nodiscard]] static bool has_hung_up();
    // If a signal was noted, ends the process by that signal, as the shell expects. Call it last.
    static void pass_on_signal();
};

}  // namespace merel::platform
