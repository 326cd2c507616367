#include "engine/platform/environment.hpp"

#include <langinfo.h>

#include <array>
#include <clocale>
#include <cstdlib>
#include <ctime>
#include <fstream>

namespace merel::platform {

std::filesystem::path this_program() { return std::filesystem::read_symlink("/proc/self/exe"); }

std::string environment_variable(const char* name, const char* fallback) {
    const char* value = std::getenv(name);
    return value != nullptr && *value != '\0' ? value : fallback;
}

std::string local_time(std::chrono::system_clock::time_point moment, const char* format) {
    const std::time_t seconds = std::chrono::system_clock::to_time_t(moment);
    std::tm parts{};
    ::localtime_r(&seconds, &parts);
    std::array<char, 64> text{};
    return {text.data(), std::strftime(text.data(), text.size(), format, &parts)};
}

bool adopt_character_set() {
    std::setlocale(LC_CTYPE, "");
    return std::string_view{::nl_langinfo(CODESET)} == "UTF-8";
}

MemoryUse memory_use() {
    MemoryUse use;
    std::ifstream status{"/proc/self/status"};
    for (std::string key; status >> key;) {
        if (key == "VmHWM:") status >> use.peak_kb;
        if (std::uint64_t part = 0; (key == "RssAnon:" || key == "VmPTE:") && status >> part) use.own_kb += part;
    }
    return use;
}

}  // namespace merel::platform
