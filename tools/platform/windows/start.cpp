#include "tools/platform/start.hpp"

#include <fcntl.h>
#include <io.h>

#include <algorithm>
#include <cstdio>
#include <iostream>

#include "engine/platform/standard_streams.hpp"
#include "engine/platform/windows/win32.hpp"

// What the C library calls for a wmain(). No header declares it.
extern "C" int __wgetmainargs(int* count, wchar_t*** words, wchar_t*** environment, int expands_wildcards, int* mode);

namespace merel::platform {
namespace {

class TypedInput : public std::streambuf {
    int_type underflow() override {
        line_ = read_typed_line();
        setg(line_.data(), line_.data(), line_.data() + line_.size());
        return line_.empty() ? traits_type::eof() : traits_type::to_int_type(line_.front());
    }

    std::string line_;
};

// The console belongs to the shell, which gets it back as it was.
class ConsoleSettings {
public:
    ConsoleSettings() {
        // A front-end may leave us its console for errors, and then kill us before we can put anything back.
        if (is_terminal(Stream::input) || is_terminal(Stream::output)) SetConsoleOutputCP(CP_UTF8);
        if (GetConsoleMode(notes_, &mode_)) SetConsoleMode(notes_, mode_ | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    }
    ~ConsoleSettings() {
        std::fflush(stdout);
        restore();
    }
    ConsoleSettings(const ConsoleSettings&) = delete;
    ConsoleSettings& operator=(const ConsoleSettings&) = delete;

    void restore() const {
        if (output_page_ != CP_UTF8) SetConsoleOutputCP(output_page_);
        SetConsoleMode(notes_, mode_);
    }

private:
    UINT output_page_ = GetConsoleOutputCP();
    HANDLE notes_ = GetStdHandle(STD_ERROR_HANDLE);
    DWORD mode_ = 0;
};

const ConsoleSettings& console_settings() {
    static const ConsoleSettings settings;
    return settings;
}

// Handlers run last added first, so this one is reached only when the process is about to end.
BOOL WINAPI restore_console(DWORD /*event*/) {
    console_settings().restore();
    return FALSE;
}

}  // namespace

std::vector<std::string> start_program(int /*argc*/, char** /*argv*/) {
    for (std::FILE* stream : {stdin, stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
    static TypedInput typed_input;
    if (is_terminal(Stream::input)) std::cin.rdbuf(&typed_input);
    console_settings();
    SetConsoleCtrlHandler(restore_console, TRUE);

    int count = 0;
    wchar_t** words = nullptr;
    wchar_t** environment = nullptr;
    int mode = 0;
    __wgetmainargs(&count, &words, &environment, 0, &mode);
    std::vector<std::string> arguments;
    for (int i = 1; i < count; ++i) arguments.push_back(narrow(words[i]));
    return arguments;
}

std::vector<std::string> files_named_by(const std::string& argument) {
    const std::filesystem::path pattern = argument;
    WIN32_FIND_DATAW entry{};
    HANDLE search = pattern.filename().native().find_first_of(L"*?") == std::wstring::npos
                        ? INVALID_HANDLE_VALUE
                        : FindFirstFileW(pattern.c_str(), &entry);
    if (search == INVALID_HANDLE_VALUE) return {argument};
    std::vector<std::string> files;
    do {
        if ((entry.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) == 0)
            files.push_back((pattern.parent_path() / entry.cFileName).string());
    } while (FindNextFileW(search, &entry));
    FindClose(search);
    std::ranges::sort(files);
    return files.empty() ? std::vector{argument} : files;
}

bool has_reader_left() {
    DWORD size = 0;
    HANDLE output = GetStdHandle(STD_OUTPUT_HANDLE);
    return GetFileType(output) == FILE_TYPE_PIPE && !WriteFile(output, "", 0, &size, nullptr);
}

// No file's name has a double quote here.
std::string shell_word(const std::string& text) {
    return text.find_first_of(" !#$%&'(),;=@^`{}") == std::string::npos ? text : '"' + text + '"';
}

const char* end_of_input_keys() { return "Ctrl-Z and Enter"; }

}  // namespace merel::platform
