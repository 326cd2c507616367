#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "tools/match/player.hpp"

namespace merel::match {

struct NamedOutput {
    std::string flag;
    std::string file;  // empty for none
};

// Throws UsageError if an output, or an engine's stderr= file, is an input, an engine's program or another output.
// Engines may share a stderr= file.
void check_files(const std::vector<NamedOutput>& outputs, std::vector<std::filesystem::path> inputs,
                 const std::vector<Player>& players);

}  // namespace merel::match
