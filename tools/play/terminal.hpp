#pragma once

#include <fmt/format.h>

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

    // Space is none: it stands for Enter where nothing is being typed.
    [[nodiscard]] bool is_letter() const { return kind == Kind::character && character != ' '; }
};

inline constexpr Spot least_screen{22, 62};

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
    [[nodiscard]] Event next_event(std::chrono::milliseconds patience) const;
    // In short waits, since a signal that comes just before one does not end it.
    [[nodiscard]] Event wait_for_event() const {
        Event event;
        while (event.kind == Event::Kind::none) event = next_event(std::chrono::milliseconds{500});
        return event;
    }

    // Shows what `draw` draws, or asks for a larger window. The result is for Canvas::click().
    Canvas paint(const std::function<void(Canvas&)>& draw) const {
        Canvas canvas = blank_canvas();
        if (canvas.rows() >= least_screen.row && canvas.columns() >= least_screen.column) {
            draw(canvas);
        } else {
            canvas.write({0, 0}, "Please enlarge the window");
            canvas.write({1, 0}, fmt::format("to {} columns by {} rows.", least_screen.column, least_screen.row));
        }
        show(canvas, canvas.caret);
        return canvas;
    }

private:
    [[nodiscard]] Canvas blank_canvas() const;
    void show(const Canvas& canvas, std::optional<Spot> caret) const;

    screen* handle_;
    platform::TerminalGuard guard_;
    Look look_;
};

}  // namespace merel::play
