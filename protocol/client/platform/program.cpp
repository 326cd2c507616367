#include <fmt/format.h>

#include <filesystem>

#include "engine/platform/environment.hpp"
#include "engine/platform/paths.hpp"
#include "protocol/client/fault.hpp"
#include "protocol/client/platform/error_tail.hpp"
#include "protocol/client/platform/process.hpp"

// What Process does alike on every system.
namespace merel::client {

// execvp would do the search, but it hands a file that is no program to the shell.
std::optional<std::string> find_program(const Program& program) {
    namespace fs = std::filesystem;
    std::vector<fs::path> folders{program.directory, ""};
    if (!fs::path{program.path}.has_parent_path()) {
        for (fs::path& folder : platform::folders_in_variable("PATH")) folders.push_back(std::move(folder));
    }
    for (const fs::path& folder : folders) {
        for (const std::string& name : {program.path + platform::program_suffix, program.path}) {
            std::error_code unreadable;
            if (fs::is_regular_file(folder / name, unreadable)) return platform::absolute_path(folder / name).string();
        }
    }
    return std::nullopt;
}

std::string Process::require_program(const Program& program) {
    if (std::error_code unreadable;
        !program.directory.empty() && !std::filesystem::is_directory(program.directory, unreadable)) {
        throw Fault{FaultKind::crash, fmt::format("there is no folder '{}' to run it in", program.directory)};
    }
    const auto file = find_program(program);
    if (!file) throw Fault{FaultKind::crash, fmt::format("cannot run '{}': there is no such program", program.path)};
    return *file;
}

std::string Process::last_errors() const {
    const std::string lines = errors_->last_lines();
    return lines.empty() ? "" : "\nIts standard error ends with:" + lines;
}

}  // namespace merel::client
