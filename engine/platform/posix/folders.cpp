#include "engine/platform/folders.hpp"

#include "engine/platform/environment.hpp"

// The XDG Base Directory Specification says to ignore a relative path.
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
    const std::filesystem::path home = home_folder();
    return home.empty() ? home : home / below_home;
}

}  // namespace

std::filesystem::path home_folder() { return environment_variable("HOME"); }

std::filesystem::path user_data_folder() { return user_folder("XDG_DATA_HOME", data_below_home); }

std::filesystem::path user_state_folder() { return user_folder("XDG_STATE_HOME", state_below_home); }

std::vector<std::filesystem::path> system_data_folders() {
    auto folders = folders_in_variable("XDG_DATA_DIRS", usual_system_folders);
    std::erase_if(folders, [](const auto& folder) { return folder.is_relative(); });
    return folders;
}

}  // namespace merel::platform
