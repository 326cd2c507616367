#pragma once

#include <chrono>
#include <string>

namespace merel::match {

// In a format of strftime's.
[[nodiscard]] std::string local_time(std::chrono::system_clock::time_point moment, const char* format);

// As in "01:02:03".
[[nodiscard]] std::string duration_text(std::chrono::nanoseconds duration);

}  // namespace merel::match
