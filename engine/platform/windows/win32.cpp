#include "engine/platform/windows/win32.hpp"

#include <cerrno>
#include <system_error>

namespace merel::platform {

void set_errno_from_last_error() {
    const DWORD error = GetLastError();
    const std::error_condition usual = std::system_category().default_error_condition(static_cast<int>(error));
    errno = usual.category() == std::generic_category() ? usual.value() : EIO;
    if (error == ERROR_BROKEN_PIPE || error == ERROR_NO_DATA || error == ERROR_PIPE_NOT_CONNECTED) errno = EPIPE;
}

File adopt(HANDLE handle, std::string name) {
    if (handle == nullptr || handle == INVALID_HANDLE_VALUE) throw_last_error(name);
    return {HandleToLong(handle), std::move(name)};
}

void throw_last_error(const std::string& failure) {
    set_errno_from_last_error();
    throw_system_error(failure);
}

std::string narrow(std::wstring_view text) {
    std::string bytes(3 * text.size(), '\0');
    bytes.resize(WideCharToMultiByte(CP_UTF8, 0, text.data(), static_cast<int>(text.size()), bytes.data(),
                                     static_cast<int>(bytes.size()), nullptr, nullptr));
    return bytes;
}

std::wstring widen(std::string_view text, UINT code_page) {
    std::wstring wide(text.size(), L'\0');
    const int size = static_cast<int>(text.size());
    wide.resize(MultiByteToWideChar(code_page, 0, text.data(), size, wide.data(), size));
    return wide;
}

std::string read_typed_line() {
    constexpr wchar_t control_z = 0x1A;
    std::wstring line(4096, L'\0');
    DWORD size = 0;
    if (!ReadConsoleW(GetStdHandle(STD_INPUT_HANDLE), line.data(), static_cast<DWORD>(line.size()), &size, nullptr))
        return {};
    line.resize(size);
    return line.starts_with(control_z) ? "" : narrow(line);
}

}  // namespace merel::platform
