#include "tools/play/terminal/palette.hpp"

#include <array>

namespace merel::play {
namespace {

namespace basic {
enum : short { black, red, green, yellow, blue, magenta, cyan, white };
}

struct InkStyle {
    Shade on_screen;
    Shade on_board;
    bool bold = false;
};

constexpr Shade own{own_colour, own_colour};
constexpr Shade blue_stone{26, basic::blue};
constexpr Shade white_stone{231, basic::white};
constexpr Shade dark{16, basic::black};
constexpr Shade red{160, basic::red};

// The board brings its own background, so white stones show on light themes too. With eight colours it is black.
constexpr std::array<Shade, paper_count> papers{{own, {180, basic::black}, {226, basic::yellow}}};

InkStyle ink_style(Ink ink) {
    switch (ink) {
        case Ink::faint: return {{244, own_colour}, dark};
        case Ink::strong: return {own, dark, true};
        case Ink::alert: return {{202, basic::red}, dark, true};
        case Ink::advice: return {{35, basic::green}, dark, true};
        case Ink::line: return {own, {94, basic::white}};
        case Ink::mill:
        case Ink::victim: return {red, red, true};
        case Ink::blue: return {{33, basic::blue}, blue_stone};
        case Ink::white: return {{250, basic::white}, white_stone};
        case Ink::black: return {{240, own_colour}, dark};
        case Ink::choice: return {own, {22, basic::green}, true};
        case Ink::last_turn: return {own, {16, basic::cyan}, true};
        case Ink::hint: return {own, {90, basic::magenta}, true};
        default: return {own, dark};
    }
}

}  // namespace

CellStyle style_of(Ink ink, Paper paper) {
    if (ink == Ink::on_blue) return {white_stone, blue_stone};
    if (ink == Ink::on_white) return {dark, white_stone};
    if (ink == Ink::on_black) return {white_stone, dark};
    const InkStyle style = ink_style(ink);
    Shade front = paper == Paper::screen ? style.on_screen : style.on_board;
    if (paper == Paper::focus && ink == Ink::line) front = dark;
    return {front, papers[static_cast<std::size_t>(paper)], style.bold};
}

}  // namespace merel::play
