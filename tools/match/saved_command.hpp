#pragma once

#include <string>
#include <vector>

// The file behind -config. The games, and so the score, are in the PGN file.
namespace merel::match {

struct SavedCommand {
    std::vector<std::string> arguments;
    std::string run;  // the MatchId of its games; Merel 1.0 saved none
};

// Throws std::runtime_error.
[[nodiscard]] SavedCommand load_command(const std::string& path);

// Throws std::exception if it cannot be saved, or would replace a file of another kind.
void save_command(const std::string& path, const SavedCommand& command);

}  // namespace merel::match
