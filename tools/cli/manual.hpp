#pragma once

#include "tools/cli/command_line.hpp"

// What users read about the flags, made from their tables.
namespace merel {

// Breaks at spaces. What follows a leading "- ", or the gap in "word  text", hangs under itself.
[[nodiscard]] std::vector<std::string> wrap(const std::string& paragraph, int width);

[[nodiscard]] std::string help_text(const Subcommand& command);

// `kind` is man, bash, zsh or fish. The first of `commands` is the program itself, and has no name.
[[nodiscard]] std::string describe_program(const Setting& kind, const std::vector<Subcommand>& commands);

}  // namespace merel
