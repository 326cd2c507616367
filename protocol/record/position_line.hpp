#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace merel {

struct PositionLine {
    std::string text;   // for parse_any_position(), or "startpos"; it may be faulty
    std::string moves;  // what follows in the same cell or after the word "moves", as in "position fen ... moves d6"
    std::string notes;  // or else, further cells
};

// Finds a position string of any format in a line of UTF-8. It may follow a label, stand in quotes or among the cells
// of a row, and be followed by a comment. None if the line has no such thing.
[[nodiscard]] std::optional<PositionLine> find_position(std::string_view line);

// Whether the line is five words that start like Merel's own form. Long lists hold little else.
[[nodiscard]] bool is_plain_position(std::string_view line);

}  // namespace merel
