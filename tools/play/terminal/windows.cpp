#include <algorithm>
#include <array>
#include <deque>

#include "engine/platform/environment.hpp"
#include "engine/platform/standard_streams.hpp"
#include "engine/platform/windows/win32.hpp"
#include "tools/play/terminal.hpp"
#include "tools/play/terminal/palette.hpp"

// A screen buffer of the game's own leaves the shell's text as it was.
struct screen {
    merel::platform::File buffer;
    HANDLE input = GetStdHandle(STD_INPUT_HANDLE);
    DWORD old_input_mode = 0;
    WORD own_colours = 0;
    bool button_down = false;
    std::wstring typed;                      // the first half of a character, until the second comes
    std::deque<merel::play::Event> waiting;  // one key gives an event for each of its bytes
};

namespace merel::play {
namespace {

using platform::handle_of;

CONSOLE_SCREEN_BUFFER_INFO state_of(HANDLE buffer) {
    CONSOLE_SCREEN_BUFFER_INFO state{};
    GetConsoleScreenBufferInfo(buffer, &state);
    return state;
}

Spot size_of(const SMALL_RECT& window) { return {window.Bottom - window.Top + 1, window.Right - window.Left + 1}; }

// The console has red and blue the other way round.
WORD console_colour(short colour) { return static_cast<WORD>((colour & 1) << 2 | (colour & 2) | (colour & 4) >> 2); }

WORD attributes_of(const Cell& cell, bool colour, WORD own) {
    const CellStyle style = style_of(cell.ink, cell.paper);
    WORD front = own & 0xF;
    WORD back = own >> 4 & 0xF;
    if (colour && style.front.basic != own_colour) front = console_colour(style.front.basic);
    if (colour && style.back.basic != own_colour) back = console_colour(style.back.basic);
    // The console's plain blue is hard to see on black, and its plain white is grey.
    const bool is_stone = colour && (cell.ink == Ink::blue || cell.ink == Ink::white || cell.ink == Ink::on_blue ||
                                     cell.ink == Ink::on_black);
    if (is_stone || (style.bold && front != 0)) front |= FOREGROUND_INTENSITY;
    if (colour && (cell.ink == Ink::on_blue || cell.ink == Ink::on_white)) back |= FOREGROUND_INTENSITY;
    if (!colour && cell.paper == Paper::focus) std::swap(front, back);
    return static_cast<WORD>(back << 4 | front);
}

void read_key(const KEY_EVENT_RECORD& key, screen& console) {
    using Kind = Event::Kind;
    const auto add = [&](Event event) { console.waiting.push_back(event); };
    if (!key.bKeyDown) return;
    switch (key.wVirtualKeyCode) {
        case VK_UP: return add({.kind = Kind::arrow, .spot = {-1, 0}});
        case VK_DOWN: return add({.kind = Kind::arrow, .spot = {1, 0}});
        case VK_LEFT: return add({.kind = Kind::arrow, .spot = {0, -1}});
        case VK_RIGHT: return add({.kind = Kind::arrow, .spot = {0, 1}});
        case VK_TAB: return add({(key.dwControlKeyState & SHIFT_PRESSED) != 0 ? Kind::back_tab : Kind::tab});
        default: break;
    }
    if (key.uChar.UnicodeChar == 0) return;
    console.typed += key.uChar.UnicodeChar;
    if (IS_HIGH_SURROGATE(key.uChar.UnicodeChar)) return;
    for (const char byte : platform::narrow(std::exchange(console.typed, {}))) add(typed_event(byte));
}

void read_mouse(const MOUSE_EVENT_RECORD& mouse, screen& console) {
    const bool down = (mouse.dwButtonState & FROM_LEFT_1ST_BUTTON_PRESSED) != 0;
    if (down == std::exchange(console.button_down, down)) return;
    const SMALL_RECT window = state_of(handle_of(console.buffer)).srWindow;
    console.waiting.push_back({.kind = down ? Event::Kind::press : Event::Kind::release,
                               .spot = {mouse.dwMousePosition.Y - window.Top, mouse.dwMousePosition.X - window.Left}});
}

}  // namespace

std::unique_ptr<Terminal> Terminal::open(Spot least_size) {
    if (!platform::is_terminal(platform::Stream::input) || !platform::is_terminal(platform::Stream::output))
        return nullptr;
    const Spot size = size_of(state_of(GetStdHandle(STD_OUTPUT_HANDLE)).srWindow);
    if (size.row < least_size.row || size.column < least_size.column) return nullptr;
    platform::File buffer =
        platform::adopt(CreateConsoleScreenBuffer(GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE,
                                                  nullptr, CONSOLE_TEXTMODE_BUFFER, nullptr),
                        "cannot use the console");
    return std::make_unique<Terminal>(new screen{.buffer = std::move(buffer)}, true);
}

Terminal::Terminal(screen* handle, bool unicode) : handle_(handle), guard_(nullptr) {
    look_ = {.unicode = unicode, .colour = platform::environment_variable("NO_COLOR").empty()};
    handle_->own_colours = state_of(GetStdHandle(STD_OUTPUT_HANDLE)).wAttributes;
    GetConsoleMode(handle_->input, &handle_->old_input_mode);
    // The extended flags turn off Quick Edit, which would keep the mouse for marking text.
    SetConsoleMode(handle_->input,
                   ENABLE_PROCESSED_INPUT | ENABLE_MOUSE_INPUT | ENABLE_WINDOW_INPUT | ENABLE_EXTENDED_FLAGS);
    SetConsoleActiveScreenBuffer(handle_of(handle_->buffer));
}

Terminal::~Terminal() {
    SetConsoleActiveScreenBuffer(GetStdHandle(STD_OUTPUT_HANDLE));
    SetConsoleMode(handle_->input, handle_->old_input_mode);
    delete handle_;
}

Canvas Terminal::blank_canvas() const {
    const Spot size = size_of(state_of(handle_of(handle_->buffer)).srWindow);
    return {size.row, size.column};
}

void Terminal::show(const Canvas& canvas, std::optional<Spot> caret) const {
    std::vector<CHAR_INFO> cells;
    for (int row = 0; row < canvas.rows(); ++row) {
        for (int column = 0; column < canvas.columns(); ++column) {
            const Cell& cell = canvas.at({row, column});
            const std::wstring glyph = platform::widen(cell.glyph);
            cells.push_back({.Char = {glyph.size() == 1 ? glyph[0] : L'\uFFFD'},
                             .Attributes = attributes_of(cell, look_.colour, handle_->own_colours)});
        }
    }
    HANDLE buffer = handle_of(handle_->buffer);
    SMALL_RECT window = state_of(buffer).srWindow;
    const auto point = [](int column, int row) { return COORD{static_cast<SHORT>(column), static_cast<SHORT>(row)}; };
    WriteConsoleOutputW(buffer, cells.data(), point(canvas.columns(), canvas.rows()), {}, &window);
    if (caret) SetConsoleCursorPosition(buffer, point(window.Left + caret->column, window.Top + caret->row));
    const CONSOLE_CURSOR_INFO cursor{.dwSize = 25, .bVisible = caret.has_value()};
    SetConsoleCursorInfo(buffer, &cursor);
}

Event Terminal::next_event(std::chrono::milliseconds patience) const {
    const auto deadline = std::chrono::steady_clock::now() + patience;
    while (handle_->waiting.empty()) {
        if (platform::TerminalGuard::was_signalled() || platform::TerminalGuard::has_hung_up())
            return {Event::Kind::closed};
        const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - std::chrono::steady_clock::now());
        if (left.count() <= 0 || WaitForSingleObject(handle_->input, static_cast<DWORD>(left.count())) != WAIT_OBJECT_0)
            return {};
        INPUT_RECORD record{};
        if (DWORD count = 0; !ReadConsoleInputW(handle_->input, &record, 1, &count)) return {Event::Kind::closed};
        if (record.EventType == KEY_EVENT) read_key(record.Event.KeyEvent, *handle_);
        if (record.EventType == MOUSE_EVENT) read_mouse(record.Event.MouseEvent, *handle_);
        if (record.EventType == WINDOW_BUFFER_SIZE_EVENT) return {Event::Kind::redraw};
    }
    const Event event = handle_->waiting.front();
    handle_->waiting.pop_front();
    return event;
}

}  // namespace merel::play
