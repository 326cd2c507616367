#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

// What the system tells this process about itself and its user.
namespace merel::platform {

// A path that names standard input, to compare other paths with.
[[nodiscard]] std::filesystem::path standard_input_path();

#ifdef _WIN32
inline constexpr const char* program_suffix = ".exe";
inline constexpr char folder_list_separator = ';';
#else
inline constexpr const char* program_suffix = "";
inline constexpr char folder_list_separator = ':';
#endif

[[nodiscard]] int process_id();
[[nodiscard]] std::filesystem::path this_program();
// `fallback` if it is not set, or empty.
[[nodiscard]] std::string environment_variable(const char* name, const char* fallback = "");
// Those of a list such as PATH.
[[nodiscard]] std::vector<std::filesystem::path> folders_in_variable(const char* name, const char* fallback = "");
// In the user's time zone, and in a format of strftime's.
[[nodiscard]] std::string local_time(std::chrono::system_clock::time_point moment, const char* format);
// Makes the user's character set that of the process. True if it is UTF-8.
[[nodiscard]] bool adopt_character_set();

struct MemoryUse {
    std::uint64_t peak_kb = 0;
    std::uint64_t own_kb = 0;  // now, without mapped files but with the kernel's page tables for them
};
[[nodiscard]] MemoryUse memory_use();

}  // namespace merel::platform
