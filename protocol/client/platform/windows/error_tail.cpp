#include "protocol/client/platform/error_tail.hpp"

#include "engine/platform/windows/win32.hpp"

namespace merel::client {

// A plain pipe cannot be waited for. It has room for all that an engine writes in this time.
bool ErrorTail::await_bytes() const {
    return WaitForSingleObject(platform::handle_of(stop_.descriptor()), 20) == WAIT_TIMEOUT;
}

std::size_t ErrorTail::read_waiting(std::span<char> bytes) const {
    HANDLE pipe = platform::handle_of(pipe_.read_end);
    DWORD size = 0;
    if (!PeekNamedPipe(pipe, nullptr, 0, nullptr, &size, nullptr) || size == 0) return 0;
    return ReadFile(pipe, bytes.data(), static_cast<DWORD>(bytes.size()), &size, nullptr) ? size : 0;
}

}  // namespace merel::client
