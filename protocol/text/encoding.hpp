#pragma once

#include <string>
#include <string_view>

// Both give UTF-8, by the system's converter. What is no character becomes U+FFFD, so the text is never cut short.
namespace merel {

[[nodiscard]] std::string decode_utf16(std::u16string_view units);
[[nodiscard]] std::string decode_windows_1252(std::string_view bytes);

}  // namespace merel
