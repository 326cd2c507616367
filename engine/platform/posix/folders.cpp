#include "engine/platform/folders.hpp"

#include <sstream>

#include "engine/platform/environment.hpp"

// The specification says to ignore a relative path.
namespace merel::platform {
namespace {

#ifdef __APPLE__
constexpr const char* data_below_home = "Library/Application Support";
constexpr const char* state_below_home = data_below_home;
constexpr const char* usual_system_folders = "/Library/Application Support:/opt/homebrew/share:/usr/local/share";
#else
constexpr const char* data_below_home = ".local/share";
constexpr const char* state_below_home = ".local/state";
constexpr const char* usual_system_folders = "/usr/local/share:/usr/share";
#endif

std::filesystem::path user_folder(const char* variable, const char* below_home) {
    if (std::filesystem::path folder = environment_variable(variable); folder.is_absolute()) return folder;
    const std::filesystem::path home = environment_variable("HOME");
    return home.empty() ? home : home / below_home;
}

}  // namespace

std::filesystem::path user_data_folder() { return user_folder("XDG_DATA_HOME", data_below_home); }

std::filesystem::path user_state_folder() { return user_folder("XDG_STATE_HOME", state_below_home); }

std::vector<std::filesystem::path> system_data_folders() {
    std::vector<std::filesystem::path> folders;
    std::istringstream list{environment_variable("XDG_DATA_DIRS", usual_system_folders)};
    for (std::string folder; std::getline(list, folder, ':');) {
        if (folder.starts_with('/')) folders.emplace_back(folder);
    }
    return folders;
}

}  // namespace merel::platform
