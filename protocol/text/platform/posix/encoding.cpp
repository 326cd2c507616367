#include "protocol/text/encoding.hpp"

#include <iconv.h>

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <system_error>

namespace merel {
namespace {

// Skips `unit` bytes where there is no character.
std::string decode_text(std::string bytes, const char* encoding, std::size_t unit) {
    constexpr std::string_view replacement = "\uFFFD";
    std::string text(bytes.size() * replacement.size(), '\0');
    iconv_t converter = iconv_open("UTF-8", encoding);
    if (reinterpret_cast<std::intptr_t>(converter) == -1) throw std::system_error{errno, std::generic_category()};
    char* in = bytes.data();
    char* out = text.data();
    std::size_t in_left = bytes.size();
    std::size_t out_left = text.size();
    while (iconv(converter, &in, &in_left, &out, &out_left), in_left > 0) {
        in += std::min(unit, in_left);
        in_left -= std::min(unit, in_left);
        out += replacement.copy(out, out_left);
        out_left -= replacement.size();
    }
    iconv_close(converter);
    text.resize(text.size() - out_left);
    return text;
}

}  // namespace

std::string decode_utf16(std::u16string_view units) {
    return decode_text({reinterpret_cast<const char*>(units.data()), 2 * units.size()}, "UTF-16LE", 2);
}

std::string decode_windows_1252(std::string_view bytes) { return decode_text(std::string{bytes}, "CP1252", 1); }

}  // namespace merel
