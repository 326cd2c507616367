#include "protocol/record/line_source.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <istream>
#include <utility>

#include "protocol/record/reader.hpp"
#include "protocol/text/encoding.hpp"
#include "protocol/text/unicode.hpp"

namespace merel {
namespace {

constexpr int end_of_input = std::char_traits<char>::eof();

// What people pass by mistake, by its first bytes.
std::optional<std::string_view> binary_kind(std::u16string_view start) {
    constexpr std::pair<std::string_view, std::string_view> signatures[]{
        {"\x1F\x8B", "a gzip file; unpack it"},
        {"\x28\xB5\x2F\xFD", "a zstd file; unpack it"},
        {"PK\x03\x04", "a zip archive or an office document; unpack it, or save it as text"},
        {"%PDF-", "a PDF; save it as text"},
        {"{\\rtf", "rich text; save it as plain text"},
        {"\x89PNG", "a picture"},
        {"\xFF\xD8\xFF", "a picture"},
        {"\177ELF", "a program"},
        {{"\0\0\0\0", 4}, "binary data"},
    };
    for (const auto& [signature, kind] : signatures) {
        if (std::ranges::equal(start, signature, {}, {}, [](unsigned char byte) { return byte; })) return kind;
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

LineSource::LineSource(std::istream& input) : input_(input.rdbuf()), splitter_(max_record_line_bytes) {}

// Without a mark, the zero half of an ASCII letter gives UTF-16 away.
void LineSource::choose_encoding() {
    for (int byte = 0; peeked_.size() < 2 && (byte = input_->sbumpc()) != end_of_input;) {
        peeked_ += static_cast<char>(byte);
    }
    const bool half_zero = peeked_.size() == 2 && (peeked_[0] == 0) != (peeked_[1] == 0);
    utf16_ = half_zero || peeked_ == "\xFF\xFE" || peeked_ == "\xFE\xFF";
    big_endian_ = utf16_ && (peeked_[0] == 0 || peeked_ == "\xFE\xFF");
}

int LineSource::next_byte() {
    if (peeked_.empty()) return input_->sbumpc();
    const auto byte = static_cast<unsigned char>(peeked_.front());
    peeked_.erase(0, 1);
    return byte;
}

std::optional<Result<std::string>> LineSource::next() {
    if (ended_) return std::nullopt;
    if (number_++ == 0) choose_encoding();
    std::optional<BasicLineSplitter<char16_t>::Line> units;
    while (!units) {
        const int first = next_byte();
        const int second = utf16_ ? next_byte() : 0;
        const auto unit = static_cast<char16_t>(second == end_of_input ? first
                                                : big_endian_          ? first << 8 | second
                                                                       : second << 8 | first);
        std::u16string_view input{&unit, 1};
        ended_ = first == end_of_input;
        units = ended_ ? splitter_.finish() : splitter_.next(input);
        if (const auto kind = number_ == 1 ? binary_kind(splitter_.pending()) : std::nullopt) {
            ended_ = true;
            return Error{fmt::format("this is not plain text but {}", *kind)};
        }
    }
    if (units->too_long)
        return Error{fmt::format("the line is longer than the limit of {} bytes", max_record_line_bytes)};
    const std::u16string& text = units->text;
    std::string line = utf16_ ? decode_utf16(text) : std::string{text.begin(), text.end()};
    // Files joined with cat have a mark on later lines too, and DOS ends a file with Ctrl-Z.
    if (line.starts_with("\xEF\xBB\xBF")) line.erase(0, 3);
    while (line.ends_with('\x1A') || line.ends_with('\0')) line.pop_back();
    return to_utf8(without_colour_codes(line));
}

}  // namespace merel
