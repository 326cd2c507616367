#pragma once

#include "tools/play/canvas.hpp"

namespace merel::play {

// Colours are numbered as terminals do, from 0 for black to 7 for white.
inline constexpr short own_colour = -1;  // whatever the user's theme has

struct Shade {
    short rich;   // of 256 colours
    short basic;  // of eight
};

struct CellStyle {
    Shade front;
    Shade back;
    bool bold = false;
};

[[nodiscard]] CellStyle style_of(Ink ink, Paper paper);

}  // namespace merel::play
