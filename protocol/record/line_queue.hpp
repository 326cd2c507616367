#pragma once

#include <cstddef>
#include <deque>
#include <optional>
#include <string>

#include "protocol/record/line_source.hpp"

namespace merel {

struct LinePlace {
    std::size_t number = 0;
    bool after_gap = false;
};

struct InputLine {
    LinePlace place;
    std::string text;
    std::string plain;           // with plain punctuation, and without blanks in front
    std::optional<Error> fault;  // in place of a line that could not be read

    // Markdown's ``` or ~~~, perhaps with the name of a language.
    [[nodiscard]] bool is_fence() const;
    // An empty line, a spreadsheet's empty row, or a fence.
    [[nodiscard]] bool is_gap() const;
};

// The lines that are yet to be read. It takes from the stream only those that are asked for.
class LineQueue {
public:
    explicit LineQueue(std::istream& input) : source_(input) {}

    // Null past the end. The line stays where it is until it is dropped.
    [[nodiscard]] const InputLine* peek(std::size_t index = 0);
    void drop(std::size_t count = 1);

private:
    LineSource source_;
    std::deque<InputLine> lines_;
    bool after_gap_ = false;
};

}  // namespace merel
