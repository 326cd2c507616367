#include "protocol/client/platform/error_tail.hpp"

#include <algorithm>
#include <array>
#include <deque>
#include <sstream>

namespace merel::client {
namespace {

constexpr std::size_t kept_error_bytes = 2000;
constexpr std::size_t shown_error_lines = 10;

}  // namespace

ErrorTail::ErrorTail(const std::string& file) {
    if (!file.empty()) copy_ = platform::File{file, platform::File::Mode::append, "cannot write '" + file + "'"};
    reader_ = std::thread{[this] {
        for (bool goes_on = true; goes_on;) {
            goes_on = await_bytes();
            const std::lock_guard lock{mutex_};
            drain();
        }
    }};
}

ErrorTail::~ErrorTail() {
    stop_.request();
    reader_.join();
}

// It takes no more than a pipe can hold, or a child that never stops writing would keep it here.
void ErrorTail::drain() {
    std::array<char, 16384> chunk;
    for (int reads = 0; reads < 64; ++reads) {
        const std::string_view bytes{chunk.data(), read_waiting(chunk)};
        if (bytes.empty()) return;
        // A full disk is no fault of the engine's.
        if (copy_.number() >= 0) static_cast<void>(platform::write_all(copy_.number(), bytes));
        tail_ += bytes;
        tail_.erase(0, tail_.size() - std::min(tail_.size(), kept_error_bytes));
    }
}

std::string ErrorTail::last_lines() {
    const std::lock_guard lock{mutex_};
    drain();
    std::deque<std::string> lines;
    std::istringstream text{tail_};
    for (std::string line; std::getline(text, line);) {
        if (line.ends_with('\r')) line.pop_back();
        if (line.find_first_not_of(" \t\r") != std::string::npos) lines.push_back(line);
        if (lines.size() > shown_error_lines) lines.pop_front();
    }
    std::string shown;
    for (const std::string& line : lines) shown.append("\n  ").append(line);
    return shown;
}

}  // namespace merel::client
