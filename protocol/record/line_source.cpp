#include "protocol/record/line_source.hpp"

#include <fmt/core.h>

#include <istream>
#include <utility>

#include "protocol/record/reader.hpp"
#include "protocol/record/unicode.hpp"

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
        {"\xFF\xD8\xFF", "a picture"},
        {"\177ELF", "a program"},
        {{"\0\0\0\0", 4}, "binary data"},
    };
    for (const auto& [signature, kind] : signatures) {
        if (start == signature) return kind;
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

LineSource::LineSource(std::istream& input) : input_(input.rdbuf()) {}

void LineSource::detect_encoding() {
    const int first = input_->sbumpc();
    const int second = first == end_of_input ? end_of_input : input_->sbumpc();
    for (const int byte : {first, second}) {
        if (byte != end_of_input) peeked_.push_back(static_cast<char>(byte));
    }
    // Without a mark, the zero half of an ASCII letter gives UTF-16 away.
    encoding_ = Encoding::bytes;
    if (peeked_ == "\xFF\xFE" || (first > 0 && second == 0)) encoding_ = Encoding::utf16_little;
    if (peeked_ == "\xFE\xFF" || (first == 0 && second > 0)) encoding_ = Encoding::utf16_big;
}

int LineSource::next_byte() {
    if (peeked_.empty()) return input_->sbumpc();
    const auto byte = static_cast<unsigned char>(peeked_.front());
    peeked_.erase(0, 1);
    return byte;
}

int LineSource::next_unit() {
    const int first = next_byte();
    if (encoding_ == Encoding::bytes || first == end_of_input) return first;
    const int second = next_byte();
    if (second == end_of_input) return end_of_input;
    return encoding_ == Encoding::utf16_little ? second << 8 | first : first << 8 | second;
}

void LineSource::append(std::string& line, int unit) {
    const int high = std::exchange(high_surrogate_, 0);
    if (encoding_ == Encoding::bytes) {
        line.push_back(static_cast<char>(unit));
    } else if ((unit & 0xFC00) == 0xD800) {
        high_surrogate_ = unit;
    } else if ((unit & 0xFC00) == 0xDC00 && high != 0) {
        append_utf8(line, 0x10000 + ((high & 0x3FF) << 10 | (unit & 0x3FF)));
    } else {
        append_utf8(line, unit);
    }
}

std::optional<Result<std::string>> LineSource::next() {
    if (ended_) return std::nullopt;
    if (encoding_ == Encoding::unknown) detect_encoding();
    ++number_;
    std::string line;
    while (true) {
        const int unit = next_unit();
        ended_ = unit == end_of_input;
        if (ended_) break;
        if (std::exchange(after_return_, unit == '\r') && unit == '\n') continue;
        if (unit == '\n' || unit == '\r') {
            if (std::exchange(in_long_line_, false)) continue;
            break;
        }
        if (in_long_line_) continue;
        append(line, unit);
        if (const auto kind = number_ == 1 ? binary_kind(line) : std::nullopt) {
            ended_ = true;
            return Error{fmt::format("this is not plain text but {}", *kind)};
        }
        if (line.size() > max_record_line_bytes) {
            in_long_line_ = true;
            return Error{fmt::format("the line is longer than the limit of {} bytes", max_record_line_bytes)};
        }
    }
    // Files joined with cat have a mark on later lines too, and DOS ends a file with Ctrl-Z.
    if (line.starts_with("\xEF\xBB\xBF")) line.erase(0, 3);
    while (line.ends_with('\x1A') || line.ends_with('\0')) line.pop_back();
    return to_utf8(without_colour_codes(line));
}

}  // namespace merel
