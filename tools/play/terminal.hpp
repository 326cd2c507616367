#pragma once

#include <chrono>
#include <memory>

#include "tools/platform/signals.hpp"
#include "tools/play/board_view.hpp"

struct screen;  // curses' SCREEN, or its like on Windows; their headers are all macros, so they stay in terminal/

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

[[nodiscard]] constexpr char control(char letter) { return static_cast<char>(letter & 0x1F); }

[[nodiscard]] constexpr Event typed_event(char byte) {
    using Kind = Event::Kind;
    switch (byte) {
        case control('D'): return {Kind::closed};
        case '\r':
        case '\n': return {Kind::enter};
        case control('H'):
        case 0x7F: return {Kind::backspace};
        case control('['):
        case control('U'): return {Kind::escape};
        case '\t': return {Kind::tab};
        default: return static_cast<unsigned char>(byte) >= ' ' ? Event{Kind::character, byte} : Event{};
    }
}

// The whole terminal, through curses or Windows's console. It is put back as it was on destruction and on a crash.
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
    [[nodiscard]] Canvas blank_canvas() const;
    // `caret` is where typed text appears, if anywhere.
    void show(const Canvas& canvas, std::optional<Spot> caret) const;
    [[nodiscard]] Event next_event(std::chrono::milliseconds patience) const;

private:
    screen* handle_;
    platform::TerminalGuard guard_;
    Look look_;
};

}  // namespace merel::play
