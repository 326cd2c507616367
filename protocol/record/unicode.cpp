#include "protocol/record/unicode.hpp"

#include <boost/locale/utf.hpp>
#include <iterator>
#include <optional>

namespace merel {
namespace {

using Utf8 = boost::locale::utf::utf_traits<char>;

// False if it stopped at bytes that are not UTF-8.
template <typename Visit>
bool for_each_character(std::string_view text, Visit&& visit) {
    for (const auto* at = text.begin(); at != text.end();) {
        const auto character = Utf8::decode(at, text.end());
        if (character == boost::locale::utf::illegal || character == boost::locale::utf::incomplete) return false;
        visit(static_cast<char32_t>(character));
    }
    return true;
}

std::optional<std::string_view> ascii_spelling(char32_t character) {
    if (character < 0x80) return character == '\f' || character == '\v' ? std::optional{" "} : std::nullopt;
    if (character >= 0x2000 && character <= 0x200A) return " ";
    if (character >= 0x200B && character <= 0x200F) return "";
    if (character >= 0x2010 && character <= 0x2015) return "-";
    constexpr std::pair<std::u32string_view, std::string_view> spellings[]{
        {U"\u00A0\u202F\u205F\u3000\u2022", " "},
        {U"\u00AD\u2060\uFEFF", ""},
        {U"\u2212\u2192\u21D2\u2794\uFE63", "-"},
        {U"\u00D7\u2715\u2716\u2A2F", "x"},
        {U"\u201C\u201D\u201E", "\""},
        {U"\u2018\u2019", "'"},
        {U"\u2026", "..."},
        {U"\u00BD", "1/2"},
    };
    for (const auto& [characters, spelling] : spellings) {
        if (characters.find(character) != std::u32string_view::npos) return spelling;
    }
    return std::nullopt;
}

}  // namespace

void append_utf8(std::string& text, char32_t character) {
    Utf8::encode(boost::locale::utf::is_valid_codepoint(character) ? character : U'\uFFFD', std::back_inserter(text));
}

std::string to_utf8(std::string bytes) {
    if (for_each_character(bytes, [](char32_t) {})) return bytes;
    constexpr std::u32string_view from_0x80 = U"€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ";
    static_assert(from_0x80.size() == 32);
    std::string text;
    for (const unsigned char byte : bytes)
        append_utf8(text, byte >= 0x80 && byte < 0xA0 ? from_0x80[byte - 0x80] : byte);
    return text;
}

std::string plain_punctuation(std::string_view text) {
    constexpr char32_t full_width_offset = 0xFEE0;
    std::string plain;
    for_each_character(text, [&](char32_t character) {
        if (const auto spelling = ascii_spelling(character)) {
            plain += *spelling;
        } else {
            append_utf8(plain, character > 0xFF00 && character < 0xFF5F ? character - full_width_offset : character);
        }
    });
    return plain;
}

std::string printable(std::string_view text) {
    std::string shown;
    for_each_character(to_utf8(std::string{text}), [&](char32_t character) {
        const bool control = character < 0x20 || (character >= 0x7F && character < 0xA0) || character == 0x2028 ||
                             character == 0x2029 || character == 0xFFFE || character == 0xFFFF;
        append_utf8(shown, control ? U' ' : character);
    });
    return shown;
}

}  // namespace merel
