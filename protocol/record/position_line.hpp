#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/rules/game.hpp"
#include "protocol/text/result.hpp"

namespace merel {

struct PositionLine {
    Result<Setup> setup;  // in Nine Men's Morris
    std::string moves;    // the text of turns to play from there, as in "position fen ... moves d6 f4"
    std::string text;     // the position as it was written
    std::string plain;    // as parse_any_position() reads it; empty for the start

    [[nodiscard]] Result<Setup> setup_in(Variant variant) const;
    // Whether some game has it.
    [[nodiscard]] bool is_sound() const;
};

// Finds a position string of any format in a line of UTF-8. It may follow a label, stand in quotes or among the cells
// of a table's row, and be followed by a comment. None if the line has no such thing.
[[nodiscard]] std::optional<PositionLine> find_position(std::string_view line);

}  // namespace merel
