#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

namespace merel {

// Cuts a stream of bytes into lines, in bounded memory. LF, CR and CRLF all end a line, empty lines are skipped,
// and a leading byte-order mark is dropped.
class LineReader {
public:
    // A line past the limit is reported once, as soon as that is known, and by its first few words alone.
    using OnLine = std::function<void(std::string line, bool too_long)>;

    LineReader(std::size_t max_line_bytes, OnLine on_line);

    void feed(std::string_view bytes);
    // At the end of input, where the last line needs no line end.
    void finish();
    [[nodiscard]] bool inside_line() const { return !line_.empty(); }

private:
    void append(std::string_view piece);
    void report(bool too_long);

    std::size_t max_line_bytes_;
    OnLine on_line_;
    std::string line_;
    bool skipping_ = false;
};

}  // namespace merel
