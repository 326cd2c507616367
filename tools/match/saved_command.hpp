#pragma once

#include <string>
#include <vector>

// The file behind -config. It holds the command alone: the games, and so the score, are in the PGN file.
namespace merel::match {

// Throws std::runtime_error.
[[nodiscard]] std::vector<std::string> load_command(const std::string& path);

// Throws std::exception if it cannot be saved, or would replace a file of another kind.
void save_command(const std::string& path, const std::vector<std::string>& arguments);

}  // namespace merel::match
