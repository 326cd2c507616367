#include "tools/play/terminal.hpp"

#include <algorithm>
#include <array>

#include "engine/platform/environment.hpp"
#include "engine/platform/standard_streams.hpp"
#include "tools/play/terminal/palette.hpp"

#define NCURSES_NOMACROS
#include <curses.h>

namespace merel::play {
namespace {

short pick(Shade shade) { return COLORS >= 256 ? shade.rich : shade.basic; }

short pair_of(Ink ink, Paper paper) {
    return static_cast<short>(1 + static_cast<int>(ink) * paper_count + static_cast<int>(paper));
}

void define_pair(Ink ink, Paper paper) {
    const CellStyle style = style_of(ink, paper);
    init_pair(pair_of(ink, paper), pick(style.front), pick(style.back));
}

bool start_colours() {
    if (!platform::environment_variable("NO_COLOR").empty() || !has_colors()) return false;
    start_color();
    if (COLOR_PAIRS <= ink_count * paper_count || use_default_colors() == ERR) return false;
    for (int ink = 0; ink < ink_count; ++ink) {
        for (int paper = 0; paper < paper_count; ++paper) define_pair(static_cast<Ink>(ink), static_cast<Paper>(paper));
    }
    return true;
}

// Curses turns the mouse on and off, but we read its reports: curses merges or drops those that come together, as
// the press and release of a tap on a touchpad do.
constexpr int sgr_mouse_key = KEY_MAX + 1001;
constexpr int x10_mouse_key = KEY_MAX + 1002;

Event mouse_event(bool pressed, int column, int row) {
    return {.kind = pressed ? Event::Kind::press : Event::Kind::release, .spot = {row - 1, column - 1}};
}

// "button;column;row", then M for a press or m for a release.
Event read_sgr_mouse() {
    constexpr int largest = 10'000;
    std::array<int, 3> numbers{};
    int key = 0;
    for (int& number : numbers) {
        for (key = getch(); key >= '0' && key <= '9'; key = getch())
            number = std::min(10 * number + key - '0', largest);
        if (key != ';') break;
    }
    return numbers[0] == 0 && (key == 'M' || key == 'm') ? mouse_event(key == 'M', numbers[1], numbers[2]) : Event{};
}

// The button, column and row, each as one byte counted from a space.
Event read_x10_mouse() {
    constexpr int any_released = 3;
    const int button = getch() - ' ';
    const int column = getch() - ' ';
    const int row = getch() - ' ';
    return button == 0 || button == any_released ? mouse_event(button == 0, column, row) : Event{};
}

}  // namespace

std::unique_ptr<Terminal> Terminal::open(Spot least_size) {
    if (!platform::is_terminal(platform::Stream::input) || !platform::is_terminal(platform::Stream::output))
        return nullptr;
    const bool unicode = platform::adopt_character_set();
    SCREEN* const handle = newterm(nullptr, stdout, stdin);
    if (handle == nullptr) return nullptr;
    auto terminal = std::make_unique<Terminal>(handle, unicode);
    const bool capable = tigetstr("cup") != nullptr && LINES >= least_size.row && COLS >= least_size.column;
    return capable ? std::move(terminal) : nullptr;
}

// endwin is not safe in a signal handler, but the process is lost anyway, and a ruined terminal is worse.
Terminal::Terminal(screen* handle, bool unicode) : handle_(handle), guard_([] { endwin(); }) {
    look_ = {.unicode = unicode, .colour = start_colours()};
    cbreak();
    noecho();
    keypad(stdscr, true);
    set_escdelay(50);
    // Some terminals keep to these whatever mode they are asked for.
    define_key("\033[A", KEY_UP);
    define_key("\033[B", KEY_DOWN);
    define_key("\033[C", KEY_RIGHT);
    define_key("\033[D", KEY_LEFT);
    mousemask(BUTTON1_PRESSED | BUTTON1_RELEASED, nullptr);
    define_key(nullptr, KEY_MOUSE);
    define_key("\033[<", sgr_mouse_key);
    define_key("\033[M", x10_mouse_key);
}

Terminal::~Terminal() {
    endwin();
    delscreen(handle_);
}

Canvas Terminal::blank_canvas() const { return {LINES, COLS}; }

void Terminal::show(const Canvas& canvas, std::optional<Spot> caret) const {
    erase();
    for (int row = 0; row < canvas.rows(); ++row) {
        for (int column = 0; column < canvas.columns(); ++column) {
            const Cell& cell = canvas.at({row, column});
            attr_t weight = style_of(cell.ink, cell.paper).bold ? A_BOLD : A_NORMAL;
            if (!look_.colour && cell.paper == Paper::focus) weight |= A_REVERSE;
            if (!look_.colour && (cell.ink == Ink::on_blue || cell.ink == Ink::on_black)) weight |= A_BOLD;
            attr_set(weight, look_.colour ? pair_of(cell.ink, cell.paper) : short{0}, nullptr);
            mvaddstr(row, column, cell.glyph.c_str());
        }
    }
    curs_set(caret ? 1 : 0);
    if (caret) move(caret->row, caret->column);
    refresh();
}

Event Terminal::next_event(std::chrono::milliseconds patience) const {
    using Guard = platform::TerminalGuard;
    using Kind = Event::Kind;
    timeout(static_cast<int>(patience.count()));
    const int key = Guard::was_signalled() ? ERR : getch();
    switch (key) {
        case ERR: return {Guard::was_signalled() || Guard::has_hung_up() ? Kind::closed : Kind::none};
        case KEY_UP: return {.kind = Kind::arrow, .spot = {-1, 0}};
        case KEY_DOWN: return {.kind = Kind::arrow, .spot = {1, 0}};
        case KEY_LEFT: return {.kind = Kind::arrow, .spot = {0, -1}};
        case KEY_RIGHT: return {.kind = Kind::arrow, .spot = {0, 1}};
        case KEY_ENTER: return {Kind::enter};
        case KEY_BACKSPACE: return {Kind::backspace};
        case KEY_BTAB: return {Kind::back_tab};
        case sgr_mouse_key: return read_sgr_mouse();
        case x10_mouse_key: return read_x10_mouse();
        case control('L'): clearok(curscr, true); return {Kind::redraw};
        case KEY_RESIZE: return {Kind::redraw};
        default: return key <= 0xFF ? typed_event(static_cast<char>(key)) : Event{};
    }
}

}  // namespace merel::play
