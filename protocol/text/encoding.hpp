#pragma once

#include <string>

namespace merel {

// UTF-8 for `bytes` in the encoding that iconv knows by that name. Each `unit` bytes that are no character in it become
// U+FFFD, so the text is never cut short.
[[nodiscard]] std::string decode_text(std::string bytes, const char* encoding, std::size_t unit = 1);

}  // namespace merel
