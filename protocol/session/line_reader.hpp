#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

#include "protocol/text/line_splitter.hpp"

namespace merel {

// The lines of a session's input: empty ones are skipped, and a leading byte-order mark is dropped.
class LineReader {
public:
    // A line past the limit is reported once, as soon as that is known, and by its first few words alone.
    using OnLine = std::function<void(std::string line, bool too_long)>;

    LineReader(std::size_t max_line_bytes, OnLine on_line);

    void feed(std::string_view bytes);
    // At the end of input, where the last line needs no line end.
    void finish();
    [[nodiscard]] bool inside_line() const { return !splitter_.pending().empty(); }

private:
    void report(LineSplitter::Line line);

    LineSplitter splitter_;
    OnLine on_line_;
};

}  // namespace merel
