#include "tests/tools/play/pseudo_terminal.hpp"

#include <fcntl.h>
#include <poll.h>
#include <pty.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#include <utmp.h>
#include <vterm.h>

#include <array>
#include <chrono>
#include <csignal>
#include <iostream>
#include <utility>

#include "protocol/text/unicode.hpp"
#include "tests/support/fixtures.hpp"

namespace merel::test {
namespace {

std::vector<char*> c_strings(std::vector<std::string>& strings) {
    std::vector<char*> pointers;
    pointers.reserve(strings.size() + 1);
    for (std::string& string : strings) pointers.push_back(string.data());
    pointers.push_back(nullptr);
    return pointers;
}

winsize window_of(int rows, int columns) {
    return {.ws_row = static_cast<unsigned short>(rows), .ws_col = static_cast<unsigned short>(columns)};
}

template <typename Visit>
void for_each_cell(VTerm* emulator, const Visit& visit) {
    int rows = 0;
    int columns = 0;
    vterm_get_size(emulator, &rows, &columns);
    for (int index = 0; index < rows * columns; ++index) {
        VTermScreenCell cell{};
        vterm_screen_get_cell(vterm_obtain_screen(emulator), {index / columns, index % columns}, &cell);
        visit(cell, index % columns == columns - 1);
    }
}

}  // namespace

PseudoTerminal::PseudoTerminal(const std::filesystem::path& home, const std::vector<std::string>& arguments,
                               std::vector<std::string> environment, int rows, int columns) {
    const winsize window = window_of(rows, columns);
    if (openpty(&master_, &slave_, nullptr, nullptr, &window) != 0) throw std::runtime_error{"no pseudo-terminal"};
    fcntl(master_, F_SETFD, FD_CLOEXEC);
    tcgetattr(slave_, &original_);
    start_emulator(rows, columns);

    std::vector<std::string> command{merel_program().string(), "play"};
    command.insert(command.end(), arguments.begin(), arguments.end());
    // getenv finds the first of a name.
    environment.insert(environment.end(), {"TERM=xterm-256color", "LC_ALL=C.UTF-8", "HOME=" + home.string()});
    const std::vector<char*> argv = c_strings(command);
    const std::vector<char*> envp = c_strings(environment);
    child_ = fork();
    if (child_ < 0) throw std::runtime_error{"no process"};
    if (child_ > 0) return;
    const rlimit no_core{};
    setrlimit(RLIMIT_CORE, &no_core);
    if (login_tty(slave_) == 0 && chdir(home.c_str()) == 0) execve(argv[0], argv.data(), envp.data());
    _exit(127);
}

void PseudoTerminal::start_emulator(int rows, int columns) {
    static const VTermScreenCallbacks callbacks{.settermprop = [](VTermProp property, VTermValue* value, void* user) {
        Modes& modes = *static_cast<Modes*>(user);
        if (property == VTERM_PROP_ALTSCREEN) modes.alternate_screen = value->boolean != 0;
        if (property == VTERM_PROP_MOUSE) modes.mouse = value->number != VTERM_PROP_MOUSE_NONE;
        if (property == VTERM_PROP_CURSORVISIBLE) modes.cursor = value->boolean != 0;
        return 1;
    }};
    emulator_ = vterm_new(rows, columns);
    vterm_set_utf8(emulator_, 1);
    vterm_output_set_callback(
        emulator_,
        [](const char* bytes, std::size_t size, void* user) {
            static_cast<PseudoTerminal*>(user)->type({bytes, size});
        },
        this);
    VTermScreen* const screen = vterm_obtain_screen(emulator_);
    vterm_screen_set_callbacks(screen, &callbacks, &modes_);
    vterm_screen_enable_altscreen(screen, 1);
    vterm_screen_reset(screen, 1);
}

PseudoTerminal::~PseudoTerminal() {
    if (child_ > 0) {
        kill(child_, SIGKILL);
        waitpid(child_, nullptr, 0);
    }
    hang_up();
    close(slave_);
    vterm_free(emulator_);
}

void PseudoTerminal::type(std::string_view bytes) const {
    if (write(master_, bytes.data(), bytes.size()) != std::ssize(bytes)) throw std::runtime_error{"cannot type"};
}

void PseudoTerminal::drag(int from_row, int from_column, int to_row, int to_column) {
    vterm_mouse_move(emulator_, from_row, from_column, VTERM_MOD_NONE);
    vterm_mouse_button(emulator_, 1, true, VTERM_MOD_NONE);
    vterm_mouse_move(emulator_, to_row, to_column, VTERM_MOD_NONE);
    vterm_mouse_button(emulator_, 1, false, VTERM_MOD_NONE);
}

void PseudoTerminal::click_on(std::string_view text) {
    if (!shows(text)) throw std::runtime_error{"nothing to click on"};
    const std::string all = screen();
    int row = 0;
    int column = 0;
    for (const char byte : all.substr(0, all.find(text))) {
        row += byte == '\n' ? 1 : 0;
        column = byte == '\n' ? 0 : column + ((byte & 0xC0) == 0x80 ? 0 : 1);
    }
    drag(row, column, row, column);
}

void PseudoTerminal::resize(int rows, int columns) {
    vterm_set_size(emulator_, rows, columns);
    const winsize window = window_of(rows, columns);
    ioctl(master_, TIOCSWINSZ, &window);
}

void PseudoTerminal::signal(int number) const {
    if (child_ > 0) kill(child_, number);
}

void PseudoTerminal::hang_up() {
    if (master_ >= 0) close(std::exchange(master_, -1));
}

bool PseudoTerminal::read_some() {
    pollfd readable{.fd = master_, .events = POLLIN};
    std::array<char, 4096> buffer{};
    const ssize_t size = poll(&readable, 1, 10) > 0 ? read(master_, buffer.data(), buffer.size()) : 0;
    if (size <= 0) return false;
    output_.append(buffer.data(), size);
    vterm_input_write(emulator_, buffer.data(), size);
    return true;
}

bool PseudoTerminal::wait_until(const std::function<bool()>& condition) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds{60};
    while (!condition()) {
        if (!read_some() && std::chrono::steady_clock::now() > deadline) {
            std::cerr << "The screen shows:\n" << screen();
            return false;
        }
    }
    return true;
}

bool PseudoTerminal::shows(std::string_view text) {
    return wait_until([&] { return screen().find(text) != std::string::npos; });
}

int PseudoTerminal::wait_for_exit() {
    int status = 0;
    if (!wait_until([&] { return waitpid(child_, &status, WNOHANG) == child_; })) {
        throw std::runtime_error{"the program does not end"};
    }
    child_ = -1;
    while (read_some()) {
    }
    return status;
}

std::string PseudoTerminal::screen() const {
    std::u16string text;  // the program draws nothing beyond 16 bits
    for_each_cell(emulator_, [&](const VTermScreenCell& cell, bool ends_row) {
        text += cell.chars[0] == 0 ? u' ' : static_cast<char16_t>(cell.chars[0]);
        if (ends_row) text += u'\n';
    });
    return to_utf8(text);
}

bool PseudoTerminal::uses_colour() const {
    bool found = false;
    for_each_cell(emulator_, [&](const VTermScreenCell& cell, bool) {
        found = found || !VTERM_COLOR_IS_DEFAULT_FG(&cell.fg) || !VTERM_COLOR_IS_DEFAULT_BG(&cell.bg);
    });
    return found;
}

bool PseudoTerminal::is_restored() const {
    termios now{};
    tcgetattr(master_, &now);
    return now.c_lflag == original_.c_lflag && now.c_iflag == original_.c_iflag && now.c_oflag == original_.c_oflag &&
           !modes_.alternate_screen && !modes_.mouse && modes_.cursor;
}

}  // namespace merel::test
