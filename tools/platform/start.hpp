#pragma once

#include <string>
#include <vector>

// How a shell and its console hand over to a program.
namespace merel::platform {

// Call it first in main(). Returns the arguments after the program's name. From then on they and the standard streams
// are UTF-8 on Windows too, and lines end with "\n" alone: some front-ends would take a "\r" for part of a word.
[[nodiscard]] std::vector<std::string> start_program(int argc, char** argv);

// For an argument that names files. Windows's shells leave *.pgn to the program: there it gives those that match, in
// order. Otherwise it gives the argument itself.
[[nodiscard]] std::vector<std::string> files_named_by(const std::string& argument);

// After a failure: whether standard output is a pipe that nobody reads any more, which needs no message.
[[nodiscard]] bool has_reader_left();

// A file's name as one word, for a command that the user will paste into a shell.
[[nodiscard]] std::string shell_word(const std::string& text);

// What ends typed input.
[[nodiscard]] const char* end_of_input_keys();

}  // namespace merel::platform
