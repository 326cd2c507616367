#pragma once

#include <sys/types.h>
#include <termios.h>

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

struct VTerm;

namespace merel::test {

// `merel play` on a real pseudo-terminal, with libvterm as the screen that a player would see.
class PseudoTerminal {
public:
    // `home` is its working directory too. `environment` holds NAME=value, and overrides an xterm in UTF-8.
    PseudoTerminal(const std::filesystem::path& home, const std::vector<std::string>& arguments,
                   std::vector<std::string> environment = {}, int rows = 24, int columns = 80);
    ~PseudoTerminal();
    PseudoTerminal(const PseudoTerminal&) = delete;
    PseudoTerminal& operator=(const PseudoTerminal&) = delete;

    void type(std::string_view bytes) const;
    // The mouse reports only if the program has asked for it. Rows and columns count from 0.
    void drag(int from_row, int from_column, int to_row, int to_column);
    void click_on(std::string_view text);
    void resize(int rows, int columns);
    void signal(int number) const;
    void hang_up();

    // Reads on until it is so; false after a long wait.
    [[nodiscard]] bool wait_until(const std::function<bool()>& condition);
    [[nodiscard]] bool shows(std::string_view text);
    // As waitpid gives it.
    [[nodiscard]] int wait_for_exit();

    [[nodiscard]] std::string screen() const;
    [[nodiscard]] bool uses_colour() const;
    [[nodiscard]] const std::string& output() const { return output_; }
    // Line modes, screen, mouse and cursor are all as before the program began.
    [[nodiscard]] bool is_restored() const;

private:
    struct Modes {
        bool alternate_screen = false;
        bool mouse = false;
        bool cursor = true;
    };

    bool read_some();
    void start_emulator(int rows, int columns);

    int master_ = -1;
    int slave_ = -1;
    pid_t child_ = -1;
    termios original_{};
    VTerm* emulator_ = nullptr;
    Modes modes_;
    std::string output_;
};

}  // namespace merel::test
