#pragma once

#include <array>

#include "tools/play/canvas.hpp"

// The colours of each Ink and Paper.
namespace merel::play {

inline constexpr short own_colour = -1;  // whatever the user's theme has

// As terminals number colours.
struct Shade {
    short rich;   // of 256
    short basic;  // of eight
};

struct CellStyle {
    Shade front;
    Shade back;
    bool bold = false;
};

[[nodiscard]] inline CellStyle style_of(Ink ink, Paper paper) {
    enum : short { black, red, green, yellow, blue, magenta, cyan, white };
    constexpr Shade own{own_colour, own_colour};
    constexpr Shade blue_stone{26, blue};
    constexpr Shade white_stone{231, white};
    constexpr Shade dark{16, black};
    // The board brings its own background, so white stones show on light themes too. With eight colours it is black.
    constexpr std::array<Shade, paper_count> papers{{own, {180, black}, {226, yellow}}};

    const auto style = [&](Shade on_screen, Shade on_board, bool bold = false) {
        return CellStyle{paper == Paper::screen ? on_screen : on_board, papers[static_cast<std::size_t>(paper)], bold};
    };
    switch (ink) {
        case Ink::faint: return style({244, own_colour}, dark);
        case Ink::strong: return style(own, dark, true);
        case Ink::alert: return style({202, red}, dark, true);
        case Ink::advice: return style({35, green}, dark, true);
        case Ink::line: return style(own, paper == Paper::focus ? dark : Shade{94, white});
        case Ink::mill:
        case Ink::victim: return style({160, red}, {160, red}, true);
        case Ink::blue: return style({33, blue}, blue_stone);
        case Ink::white: return style({250, white}, white_stone);
        case Ink::black: return style({240, own_colour}, dark);
        case Ink::on_blue: return {white_stone, blue_stone};
        case Ink::on_white: return {dark, white_stone};
        case Ink::on_black: return {white_stone, dark};
        case Ink::choice: return style(own, {22, green}, true);
        case Ink::last_turn: return style(own, {16, cyan}, true);
        case Ink::hint: return style(own, {90, magenta}, true);
        default: return style(own, dark);
    }
}

}  // namespace merel::play
