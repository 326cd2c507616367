#pragma once

#include <cstddef>
#include <string>

#include "protocol/record/rows/row_reader.hpp"

namespace merel {

// Reads JSON and JSON lines. It only finds where each value ends, and leaves the parsing to the library. The objects
// of an outermost array count as values of their own, so that a long array is not held whole.
class JsonReader {
public:
    JsonReader(EntryQueue& entries, RowReader& rows) : entries_(entries), rows_(rows) {}

    // Whether the next line opens JSON, and not a comment or a tag of PGN.
    [[nodiscard]] bool starts_value(LineQueue& lines) const;
    [[nodiscard]] bool is_in_value() const { return !text_.empty() || in_list_; }
    void read(const InputLine& line);
    // Refuses what is still open.
    void finish();

private:
    void take(char c);
    void end_value();
    [[nodiscard]] bool was_cut_short(const InputLine& next) const;

    EntryQueue& entries_;
    RowReader& rows_;
    std::string text_;  // the value so far
    std::size_t first_line_ = 0;
    std::size_t line_ = 0;
    int depth_ = 0;
    bool in_string_ = false;
    bool escaped_ = false;
    bool in_list_ = false;
    bool one_a_line_ = false;  // the last value had a line to itself
    bool too_long_ = false;
};

}  // namespace merel
