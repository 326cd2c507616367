#include "engine/platform/environment.hpp"

#include <array>
#include <cstdio>
#include <cstdlib>
#include <ctime>

#include "engine/platform/windows/win32.hpp"

// It needs windows.h first.
#include <psapi.h>

namespace merel::platform {
namespace {

constexpr DWORD longest_text = 32768;  // of a path or a variable

template <typename Call>
std::wstring text_from(Call call) {
    std::wstring text(longest_text, L'\0');
    text.resize(call(text.data(), longest_text));
    return text;
}

}  // namespace

std::filesystem::path standard_input_path() {
    const std::wstring path = text_from([](wchar_t* text, DWORD room) {
        return GetFinalPathNameByHandleW(GetStdHandle(STD_INPUT_HANDLE), text, room, 0);
    });
    // std::filesystem does not know the prefixes that these come with.
    if (path.starts_with(LR"(\\?\UNC\)")) return L"\\" + path.substr(7);
    return path.starts_with(LR"(\\?\)") ? path.substr(4) : path;
}

int process_id() { return static_cast<int>(::GetCurrentProcessId()); }

std::filesystem::path this_program() {
    return text_from([](wchar_t* text, DWORD room) { return GetModuleFileNameW(nullptr, text, room); });
}

std::string environment_variable(const char* name, const char* fallback) {
    const std::wstring value =
        text_from([&](wchar_t* text, DWORD room) { return GetEnvironmentVariableW(widen(name).c_str(), text, room); });
    return value.empty() ? fallback : narrow(value);
}

std::string local_time(std::chrono::system_clock::time_point moment, const char* format) {
    const std::time_t seconds = std::chrono::system_clock::to_time_t(moment);
    std::tm parts{};
    ::localtime_s(&parts, &seconds);
    std::array<char, 64> text{};
    // This C library would write the zone's name, not its offset.
    std::string pattern = format;
    if (const auto zone = pattern.find("%z"); zone != std::string::npos) {
        const auto minutes = static_cast<int>((::_mkgmtime(&parts) - seconds) / 60);
        std::snprintf(text.data(), text.size(), "%+05d", minutes / 60 * 100 + minutes % 60);
        pattern.replace(zone, 2, text.data());
    }
    return {text.data(), std::strftime(text.data(), text.size(), pattern.c_str(), &parts)};
}

bool adopt_character_set() { return true; }

MemoryUse memory_use() {
    PROCESS_MEMORY_COUNTERS counters{};
    GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters);
    return {.peak_kb = counters.PeakWorkingSetSize / 1024, .own_kb = counters.PagefileUsage / 1024};
}

}  // namespace merel::platform
