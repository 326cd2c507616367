#include "protocol/session/line_reader.hpp"

#include <algorithm>
#include <utility>

namespace merel {

LineReader::LineReader(std::size_t max_line_bytes, OnLine on_line)
    : max_line_bytes_(max_line_bytes), on_line_(std::move(on_line)) {}

void LineReader::feed(std::string_view bytes) {
    while (!bytes.empty()) {
        const auto* end =
            std::find_if(bytes.begin(), bytes.end(), [](char byte) { return byte == '\n' || byte == '\r'; });
        append({bytes.begin(), end});
        if (end == bytes.end()) return;
        finish();
        bytes = {end + 1, bytes.end()};
    }
}

void LineReader::finish() {
    if (!line_.empty()) report(false);
    skipping_ = false;
}

void LineReader::append(std::string_view piece) {
    if (skipping_) return;
    skipping_ = line_.size() + piece.size() > max_line_bytes_;
    line_.append(piece.substr(0, max_line_bytes_ - line_.size()));
    if (skipping_) report(true);
}

void LineReader::report(bool too_long) {
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    constexpr std::size_t kept_of_long_line = 64;
    std::string line = std::exchange(line_, {});
    if (line.starts_with(byte_order_mark)) line.erase(0, byte_order_mark.size());
    if (too_long) line = line.substr(std::min(line.find_first_not_of(" \t"), line.size()), kept_of_long_line);
    line.shrink_to_fit();
    on_line_(std::move(line), too_long);
}

}  // namespace merel
