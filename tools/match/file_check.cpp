#include "tools/match/file_check.hpp"

#include "tools/cli/files.hpp"

namespace merel::match {

void check_files(const std::vector<NamedOutput>& outputs, std::vector<std::filesystem::path> inputs,
                 const std::vector<Player>& players) {
    for (const Player& player : players) {
        if (const auto program = client::find_program(player.engine.program)) inputs.emplace_back(*program);
    }
    for (const auto& [flag, file] : outputs) {
        refuse_to_overwrite(file, flag, inputs);
        inputs.emplace_back(file);
    }
    for (const Player& player : players) refuse_to_overwrite(player.engine.program.error_file, "stderr=", inputs);
}

}  // namespace merel::match
