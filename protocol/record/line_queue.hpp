#pragma once

#include <cstddef>
#include <deque>
#include <optional>
#include <string>

#include "protocol/record/line_source.hpp"

namespace merel {

struct InputLine {
    std::size_t number = 0;
    std::string text;
    std::optional<Error> fault;  // in place of a line that could not be read
    std::string plain;           // with plain punctuation, and without blanks around it
    bool is_gap = false;         // empty, a spreadsheet's empty row, an underline or Markdown's fence
    bool after_gap = false;

    [[nodiscard]] bool is_fence() const { return plain.starts_with("```") || plain.starts_with("~~~"); }
    // Whether it starts with #, %, // or a semicolon and a blank. "#12" and a spreadsheet's "#N/A" are cells.
    [[nodiscard]] bool is_remark() const;
    [[nodiscard]] bool starts_with_tag() const;
};

// The lines that are yet to be read. It takes from the stream only those that are asked for.
class LineQueue {
public:
    explicit LineQueue(std::istream& input) : source_(input) {}

    // Null past the end. The line stays where it is until it is dropped.
    [[nodiscard]] const InputLine* peek(std::size_t index = 0);
    // The next but one, or the first after a short gap there.
    [[nodiscard]] const InputLine* peek_below();
    // The next line, with those that a cell in quotes runs on to.
    [[nodiscard]] std::string peek_row(std::string_view delimiters);
    void drop(std::size_t count) { lines_.erase(lines_.begin(), lines_.begin() + count); }

private:
    LineSource source_;
    std::deque<InputLine> lines_;
    bool after_gap_ = false;
};

}  // namespace merel
