#include "engine/platform/folders.hpp"

#include "engine/platform/environment.hpp"

namespace merel::platform {

std::filesystem::path home_folder() { return environment_variable("USERPROFILE"); }

// Not the roaming folder, which would carry gigabytes of tables to a server.
std::filesystem::path user_data_folder() { return environment_variable("LOCALAPPDATA"); }

std::filesystem::path user_state_folder() { return user_data_folder(); }

std::vector<std::filesystem::path> system_data_folders() {
    const std::filesystem::path shared = environment_variable("ProgramData");
    return shared.empty() ? std::vector<std::filesystem::path>{} : std::vector{shared};
}

}  // namespace merel::platform
