#include "engine/platform/environment.hpp"

#include <langinfo.h>
#include <unistd.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#include <mach/mach.h>
#endif

#include <array>
#include <clocale>
#include <cstdlib>
#include <ctime>
#include <fstream>

namespace merel::platform {

std::filesystem::path standard_input_path() { return "/dev/stdin"; }

int process_id() { return ::getpid(); }

std::filesystem::path this_program() {
#ifdef __APPLE__
    std::uint32_t size = 0;
    ::_NSGetExecutablePath(nullptr, &size);
    std::string path(size, '\0');
    ::_NSGetExecutablePath(path.data(), &size);
    return std::filesystem::canonical(path.c_str());
#else
    return std::filesystem::read_symlink("/proc/self/exe");
#endif
}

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
#ifdef __APPLE__
    task_vm_info_data_t task{};
    mach_msg_type_number_t size = TASK_VM_INFO_COUNT;
    if (::task_info(mach_task_self(), TASK_VM_INFO, reinterpret_cast<task_info_t>(&task), &size) == KERN_SUCCESS) {
        use = {.peak_kb = task.resident_size_peak / 1024, .own_kb = task.phys_footprint / 1024};
    }
#else
    std::ifstream status{"/proc/self/status"};
    for (std::string key; status >> key;) {
        if (key == "VmHWM:") status >> use.peak_kb;
        if (std::uint64_t part = 0; (key == "RssAnon:" || key == "VmPTE:") && status >> part) use.own_kb += part;
    }
#endif
    return use;
}

}  // namespace merel::platform
