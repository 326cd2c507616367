#include "protocol/record/line_source.hpp"

#include <fmt/format.h>

#include <istream>
#include <utility>

#include "protocol/record/reader.hpp"
#include "protocol/text/unicode.hpp"

namespace merel {
namespace {

constexpr int end_of_input = std::char_traits<char>::eof();
constexpr std::size_t piece_size = 4096;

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

LineSource::LineSource(std::istream& input) : input_(input.rdbuf()), splitter_(max_record_line_bytes) {}

int LineSource::next_byte() { return first_byte_ ? *std::exchange(first_byte_, std::nullopt) : input_->sbumpc(); }

// Up to the end of a line, or some thousand characters of a longer one.
std::string LineSource::next_piece() {
    std::u16string units;
    for (bool is_whole = false; !is_whole;) {
        const int first = next_byte();
        const int second = big_endian_ ? next_byte() : 0;
        ended_ = first == end_of_input || second == end_of_input;
        if (ended_) break;
        const int unit = big_endian_ == true ? first << 8 | second : second << 8 | first;
        units += static_cast<char16_t>(unit);
        const bool is_half_pair = (unit & 0xFC00) == 0xD800;
        is_whole = unit == '\n' || unit == '\r' || units.size() > piece_size + (is_half_pair ? 1 : 0);
    }
    return big_endian_ ? to_utf8(units) : std::string{units.begin(), units.end()};
}

std::optional<Result<std::string>> LineSource::next() {
    if (ended_ && piece_.empty()) return std::nullopt;
    if (number_++ == 0) {
        const int first = *(first_byte_ = input_->sbumpc());
        const int second = first == end_of_input ? first : input_->sgetc();
        // UTF-16 starts with its mark, or with the zero half of an ASCII letter.
        if ((first == 0xFF && second == 0xFE) || (first > 0 && second == 0)) big_endian_ = false;
        if ((first == 0xFE && second == 0xFF) || (first == 0 && second > 0)) big_endian_ = true;
        piece_ = next_piece();
        if (const auto kind = binary_kind(piece_)) {
            ended_ = true;
            piece_.clear();
            return Error{fmt::format("this is not plain text but {}", *kind)};
        }
    }
    std::optional<LineSplitter::Line> line;
    while (!line) {
        if (piece_.empty() && !ended_) piece_ = next_piece();
        std::string_view rest = piece_;
        line = splitter_.next(rest);
        piece_.erase(0, piece_.size() - rest.size());
        if (!line && ended_) line = splitter_.finish();
    }
    if (line->too_long) {
        return Error{fmt::format("the line is longer than the limit of {} bytes", max_record_line_bytes)};
    }
    // Files joined with cat have a mark on later lines too. DOS ends a file with Ctrl-Z, and a crash leaves zeros.
    if (line->text.starts_with("\xEF\xBB\xBF")) line->text.erase(0, 3);
    std::erase_if(line->text, [](char c) { return c == '\x1A' || c == '\0'; });
    return to_utf8(without_colour_codes(line->text));
}

}  // namespace merel
