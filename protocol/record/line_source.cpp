#include "protocol/record/line_source.hpp"

#include <fmt/format.h>

#include <utility>

#include "protocol/record/reader.hpp"
#include "protocol/text/unicode.hpp"

namespace merel {
namespace {

constexpr int end_of_input = std::char_traits<char>::eof();

// What people pass by mistake, by its first bytes.
std::optional<std::string_view> binary_kind(std::string_view start) {
    constexpr std::pair<std::string_view, std::string_view> signatures[]{
        {"\x1F\x8B", "a gzip file; unpack it"},
        {"\x28\xB5\x2F\xFD", "a zstd file; unpack it"},
        {"PK\x03\x04", "a zip archive or an office document; unpack it, or save it as text"},
        {"%PDF-", "a PDF; save it as text"},
        {"{\\rtf", "rich text; save it as plain text"},
        {"\x89PNG", "a picture"},
        {"\177ELF", "a program"},
        {{"\0\0\0\0", 4}, "binary data"},
    };
    for (const auto& [signature, kind] : signatures) {
        if (start.starts_with(signature)) return kind;
    }
    return std::nullopt;
}

// Text copied from a terminal's log has them.
std::string without_colour_codes(std::string_view line) {
    std::string plain;
    for (auto start = line.find("\x1B["); start != std::string_view::npos; start = line.find("\x1B[")) {
        const auto end = line.find_first_not_of("0123456789;", start + 2);
        const bool colour = end != std::string_view::npos && line[end] == 'm';
        plain += line.substr(0, colour ? start : start + 2);
        line.remove_prefix(colour ? end + 1 : start + 2);
    }
    return plain.append(line);
}

}  // namespace

// A byte, or two of UTF-16.
int LineSource::next_unit() {
    const int first = input_->sbumpc();
    if (first_byte_ < 0xFE) return first;
    const int second = input_->sbumpc();
    if (second == end_of_input) return end_of_input;
    return first_byte_ == 0xFE ? first << 8 | second : second << 8 | first;
}

// Up to the end of the line, or one past the limit.
std::u16string LineSource::next_units() {
    std::u16string units;
    while (units.size() <= max_record_line_bytes) {
        const int unit = next_unit();
        if (unit != 0 && std::exchange(after_return_, unit == '\r') && unit == '\n') continue;
        ended_ = unit == end_of_input;
        if (ended_ || unit == '\n' || unit == '\r') break;
        units += static_cast<char16_t>(unit);
    }
    is_too_long_ = units.size() > max_record_line_bytes;
    return units;
}

std::optional<Result<std::string>> LineSource::next() {
    while (is_too_long_ && !ended_) next_units();
    if (ended_) return std::nullopt;
    if (number_++ == 0) first_byte_ = input_->sgetc();
    const std::u16string units = next_units();
    std::string line = first_byte_ < 0xFE ? std::string{units.begin(), units.end()} : to_utf8(units);
    if (const auto kind = number_ == 1 ? binary_kind(line) : std::nullopt) {
        ended_ = true;
        return Error{fmt::format("this is not plain text but {}", *kind)};
    }
    if (is_too_long_) return Error{fmt::format("the line is longer than the limit of {} bytes", max_record_line_bytes)};
    // Files joined with cat have a mark on later lines too.
    if (line.starts_with("\xEF\xBB\xBF")) line.erase(0, 3);
    // DOS ends a file with Ctrl-Z. A crash leaves zeros, and so does UTF-16 without its mark.
    std::erase_if(line, [](char c) { return c == '\x1A' || c == '\0'; });
    return to_utf8(without_colour_codes(line));
}

}  // namespace merel
