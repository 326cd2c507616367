#pragma once

#include <chrono>
#include <memory>

#include "tools/platform/signals.hpp"
#include "tools/play/board_view.hpp"

struct screen;  // curses' SCREEN; its header is all macros, so it stays in terminal.cpp

namespace merel::play {

struct Event {
    enum class Kind : std::uint8_t {
        none,  // the wait ran out
        character,
        arrow,
        enter,
        backspace,
        escape,
        tab,
        back_tab,
        press,
        release,
        redraw,
        closed,  // a signal asked us to end, or the terminal has gone
    };

    Kind kind = Kind::none;
    char character = 0;
    Spot spot;  // where the mouse is, or which way the arrow points
};

// The whole terminal, through curses. It is put back as it was on destruction, and also on a crash.
// Signal handlers belong to the process, so there can be one at a time.
class Terminal {
public:
    // Null unless standard input and output are a terminal that can move its cursor and has this much room.
    [[nodiscard]] static std::unique_ptr<Terminal> open(Spot least_size);
    Terminal(screen* handle, bool unicode);
    ~Terminal();
    Terminal(const Terminal&) = delete;
    Terminal& operator=(const Terminal&) = delete;

    [[nodiscard]] Look look() const { return look_; }
    [[nodiscard]] static Canvas blank_canvas();
    // `caret` is where typed text appears, if anywhere.
    void show(const Canvas& canvas, std::optional<Spot> caret) const;
    [[nodiscard]] static Event next_event(std::chrono::milliseconds patience);

private:
    screen* handle_;
    platform::TerminalGuard guard_;
    Look look_;
};

}  // namespace merel::play
