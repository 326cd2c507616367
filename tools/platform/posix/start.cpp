#include "tools/platform/start.hpp"

#include "engine/platform/file.hpp"

namespace merel::platform {

std::vector<std::string> start_program(int argc, char** argv) {
    allow_many_open_files();
    return {argv + 1, argv + argc};
}

std::vector<std::string> files_named_by(const std::string& argument) { return {argument}; }

// SIGPIPE has ended the process before anybody asks.
bool has_reader_left() { return false; }

std::string shell_word(const std::string& text) {
    if (text.find_first_of(" !\"#$&'()*;<>?[\\]^`{|}~") == std::string::npos) return text;
    std::string word = "'";
    for (const char letter : text) word += letter == '\'' ? "'\\''" : std::string{letter};
    return word + "'";
}

const char* end_of_input_keys() { return "Ctrl-D"; }

}  // namespace merel::platform
