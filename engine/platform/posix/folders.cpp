#include "engine/platform/folders.hpp"

#include <sstream>

#include "engine/platform/environment.hpp"

// The specification says to ignore a relative path.
namespace merel::platform {
namespace {

std::filesystem::path user_folder(const char* variable, const char* below_home) {
    if (std::filesystem::path folder = environment_variable(variable); folder.is_absolute()) return folder;
    const std::filesystem::path home = environment_variable("HOME");
    return home.empty() ? home : home / below_home;
}

}  // namespace

std::filesystem::path user_data_folder() { return user_folder("XDG_DATA_HOME", ".local/share"); }

std::filesystem::path user_state_folder() { return user_folder("XDG_STATE_HOME", ".local/state"); }

std::vector<std::filesystem::path> system_data_folders() {
    std::vector<std::filesystem::path> folders;
    std::istringstream list{environment_variable("XDG_DATA_DIRS", "/usr/local/share:/usr/share")};
    for (std::string folder; std::getline(list, folder, ':');) {
        if (folder.starts_with('/')) folders.emplace_back(folder);
    }
    return folders;
}

}  // namespace merel::platform
