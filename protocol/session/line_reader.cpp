#include "protocol/session/line_reader.hpp"

#include <algorithm>
#include <utility>

namespace merel {

LineReader::LineReader(std::size_t max_line_bytes, OnLine on_line)
    : splitter_(max_line_bytes), on_line_(std::move(on_line)) {}

void LineReader::feed(std::string_view bytes) {
    while (auto line = splitter_.next(bytes)) report(*std::move(line));
}

void LineReader::finish() { report(splitter_.finish()); }

void LineReader::report(LineSplitter::Line line) {
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    constexpr std::size_t kept_of_long_line = 64;
    std::string& text = line.text;
    if (text.empty()) return;
    if (text.starts_with(byte_order_mark)) text.erase(0, byte_order_mark.size());
    if (line.too_long) text = text.substr(std::min(text.find_first_not_of(" \t"), text.size()), kept_of_long_line);
    text.shrink_to_fit();
    on_line_(std::move(text), line.too_long);
}

}  // namespace merel
