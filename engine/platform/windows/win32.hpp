#pragma once

#include <windows.h>

#include <string>

#include "engine/platform/file.hpp"

// Ordinary words, which a unity build would lose to these macros.
#undef near
#undef far

// Windows's own calls take UTF-16, whatever the user's code page. Merel's text is UTF-8, and std::filesystem::path
// converts between the two.
namespace merel::platform {

// A handle has 32 significant bits, so File keeps it in an int.
[[nodiscard]] inline HANDLE handle_of(int number) { return LongToHandle(number); }
[[nodiscard]] inline HANDLE handle_of(const File& file) { return handle_of(file.number()); }

// Sets errno for GetLastError(), so that callers and messages are the same on every system.
void set_errno_from_last_error();

// Takes over what a call has just returned, or throws std::system_error if that call failed.
[[nodiscard]] File adopt(HANDLE handle, std::string name);

// Throws std::system_error for GetLastError().
[[noreturn]] void throw_last_error(const std::string& failure);

// UTF-8. What is no character becomes U+FFFD.
[[nodiscard]] std::string narrow(std::wstring_view text);
[[nodiscard]] std::wstring widen(std::string_view text, UINT code_page = CP_UTF8);

// From the console on standard input, whose bytes would lose what is not ASCII. Empty at the end, as after Ctrl-Z.
[[nodiscard]] std::string read_typed_line();

}  // namespace merel::platform
