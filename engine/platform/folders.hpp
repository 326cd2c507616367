#pragma once

#include <filesystem>
#include <vector>

// Where programs keep their files, by each system's custom. Merel's own are in merel/ below these.
namespace merel::platform {

// These three are empty if the user has no home.
[[nodiscard]] std::filesystem::path home_folder();
[[nodiscard]] std::filesystem::path user_data_folder();
[[nodiscard]] std::filesystem::path user_state_folder();

// Those of all users, the most important first.
[[nodiscard]] std::vector<std::filesystem::path> system_data_folders();

}  // namespace merel::platform
