#include "protocol/text/encoding.hpp"

#include <algorithm>

#include "engine/platform/windows/win32.hpp"

namespace merel {

std::string decode_utf16(std::u16string_view units) {
    return platform::narrow(std::wstring{units.begin(), units.end()});
}

std::string decode_windows_1252(std::string_view bytes) {
    std::wstring text = platform::widen(bytes, 1252);
    // Windows passes on the five bytes that have no character.
    std::ranges::replace_if(
        text, [](wchar_t unit) { return unit >= 0x80 && unit < 0xA0; }, L'\uFFFD');
    return platform::narrow(text);
}

}  // namespace merel
