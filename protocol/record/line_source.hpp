#pragma once

#include <cstddef>
#include <istream>
#include <optional>
#include <string>

#include "protocol/text/result.hpp"

namespace merel {

// The lines of a file as UTF-8, whatever their ends. It never reads past the line that it returns, so a program at the
// other end of a pipe can wait for an answer to each.
class LineSource {
public:
    explicit LineSource(std::istream& input) : input_(input.rdbuf()) {}

    // None at the end. An error stands for a line that is too long, or for the whole of a file that is not text.
    [[nodiscard]] std::optional<Result<std::string>> next();
    // Of the last line, from 1.
    [[nodiscard]] std::size_t number() const { return number_; }

private:
    int next_unit();
    std::u16string next_units();

    std::streambuf* input_;
    int first_byte_ = 0;  // 0xFF or 0xFE is the mark of UTF-16
    std::size_t number_ = 0;
    bool after_return_ = false;
    bool is_too_long_ = false;
    bool ended_ = false;
};

}  // namespace merel
