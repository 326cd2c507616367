#pragma once

#include <cstddef>
#include <iosfwd>
#include <optional>
#include <string>

#include "protocol/text/line_splitter.hpp"
#include "protocol/text/result.hpp"

namespace merel {

// Lines of UTF-8 from a stream in UTF-8, UTF-16 or Windows-1252, with any line ends. It never reads past the line
// that it returns, so a program at the other end of a pipe can wait for an answer to each.
class LineSource {
public:
    explicit LineSource(std::istream& input);

    // None at the end. An error stands for a line that is too long, or for the whole of a file that is not text.
    [[nodiscard]] std::optional<Result<std::string>> next();
    // Of the last line, from 1.
    [[nodiscard]] std::size_t number() const { return number_; }

private:
    int next_byte();
    [[nodiscard]] std::string next_piece();

    std::streambuf* input_;
    std::optional<int> first_byte_;   // taken to look at the second
    std::optional<bool> big_endian_;  // none unless it is UTF-16
    std::string piece_;
    LineSplitter splitter_;
    std::size_t number_ = 0;
    bool ended_ = false;
};

}  // namespace merel
