#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace merel {

// Cuts text that comes in pieces into lines, in bounded memory. LF, CR and CRLF all end a line.
class LineSplitter {
public:
    struct Line {
        std::string text;
        bool too_long = false;  // then this is its start, given as soon as that is known, and the rest is skipped
    };

    explicit LineSplitter(std::size_t max_length) : max_length_(max_length) {}

    // Takes from the front of `input` until a line is whole. None if it runs out first.
    [[nodiscard]] std::optional<Line> next(std::string_view& input) {
        while (!input.empty()) {
            const std::string_view piece{input.begin(),
                                         std::ranges::find_if(input, [](char c) { return c == '\n' || c == '\r'; })};
            input.remove_prefix(piece.size());
            if (!piece.empty()) after_return_ = false;
            if (!skipping_) {
                skipping_ = line_.size() + piece.size() > max_length_;
                line_.append(piece.substr(0, max_length_ - line_.size()));
                if (skipping_) return Line{std::exchange(line_, {}), true};
            }
            if (input.empty()) break;
            const char end = input.front();
            input.remove_prefix(1);
            if (std::exchange(after_return_, end == '\r') && end == '\n') continue;
            if (!std::exchange(skipping_, false)) return Line{std::exchange(line_, {})};
        }
        return std::nullopt;
    }

    // At the end of input: the last line, which needs no line end and may be empty.
    [[nodiscard]] Line finish() {
        skipping_ = false;
        return {std::exchange(line_, {})};
    }

    // The start of the line to come.
    [[nodiscard]] const std::string& pending() const { return line_; }

private:
    std::size_t max_length_;
    std::string line_;
    bool after_return_ = false;
    bool skipping_ = false;
};

}  // namespace merel
