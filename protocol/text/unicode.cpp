#include "protocol/text/unicode.hpp"

#include <algorithm>
#include <boost/locale/encoding_utf.hpp>
#include <optional>

namespace merel {
namespace {

using boost::locale::conv::utf_to_utf;

// Most text is, and needs no conversion.
bool is_ascii_from(char lowest, std::string_view text) {
    return std::ranges::all_of(text, [&](char c) { return c >= lowest && c <= '~'; });
}

std::u32string characters_of(std::string_view bytes) { return utf_to_utf<char32_t>(to_utf8(std::string{bytes})); }

// Unicode's Bidi_Control, and the deprecated format characters after it. They would turn the text around them round.
bool sets_direction(char32_t character) {
    return character == 0x061C || character == 0x200E || character == 0x200F ||
           (character >= 0x202A && character <= 0x202E) || (character >= 0x2066 && character <= 0x206F);
}

std::optional<std::string_view> ascii_spelling(char32_t character) {
    if (character < 0x80) return std::nullopt;
    if (sets_direction(character)) return "";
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

std::string to_utf8(std::u16string_view units) { return utf_to_utf<char>(units.data(), units.data() + units.size()); }

std::string to_utf8(std::string bytes) {
    // utf_to_utf skips what is not UTF-8.
    if (is_ascii_from(0, bytes) || utf_to_utf<char>(bytes) == bytes) return bytes;
    // Windows-1252 is the first 256 characters of Unicode, but for these from 0x80 on.
    constexpr std::u16string_view windows_signs = u"€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ";
    std::u16string units;
    for (const unsigned char byte : bytes)
        units += byte >= 0x80 && byte < 0xA0 ? windows_signs[byte - 0x80] : char16_t{byte};
    return to_utf8(units);
}

std::string plain_punctuation(std::string_view text) {
    if (is_ascii_from(0, text)) return std::string{text};
    constexpr char32_t full_width_offset = 0xFEE0;
    std::u32string plain;
    for (const char32_t character : characters_of(text)) {
        if (const auto spelling = ascii_spelling(character)) {
            plain.append(spelling->begin(), spelling->end());
        } else {
            plain += character > 0xFF00 && character < 0xFF5F ? character - full_width_offset : character;
        }
    }
    return utf_to_utf<char>(plain);
}

std::string printable(std::string_view text) {
    if (is_ascii_from(' ', text)) return std::string{text};
    std::u32string shown = characters_of(text);
    std::erase_if(shown, sets_direction);
    for (char32_t& character : shown) {
        const bool control = character < 0x20 || (character >= 0x7F && character < 0xA0) || character == 0x2028 ||
                             character == 0x2029 || character == 0xFFFE || character == 0xFFFF;
        if (control) character = U' ';
    }
    return utf_to_utf<char>(shown);
}

}  // namespace merel
