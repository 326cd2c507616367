#pragma once

#include <span>
#include <string>
#include <vector>

#include "engine/analysis/finding.hpp"
#include "protocol/explain/colours.hpp"

// The board as SVG. The board and its scenes are elements for a square of board_size.
namespace merel {

inline constexpr int board_size = 600;

struct Scene {
    Position position;
    Move last;                 // the turn that led here, or none
    std::vector<Move> advice;  // drawn in green
};

struct Picture {
    Scene scene;
    Variant variant;
    Colours colours;
    int width = board_size;  // in pixels
    std::string title;
    std::vector<Line> ranked;          // their first turns are numbered; the best should be the scene's advice
    std::vector<std::string> caption;  // under the board: a headline, and rows of up to 60 letters
};

// A whole SVG document. The functions below give its parts, for a page with many boards.
[[nodiscard]] std::string to_svg(const Picture& picture);

// Each is one element, and later ones lie on top.
using Shapes = std::vector<std::string>;

// The wood, the lines, the coordinates, and the shapes that draw_scene() uses. One page may show several games, so
// the diagonals belong to the scene.
[[nodiscard]] std::string draw_board();
[[nodiscard]] Shapes draw_scene(const Scene& scene, Variant variant, const Colours& colours);
// A mark for each of the finding's choices. It needs the page's style sheet.
[[nodiscard]] Shapes draw_choices(const Finding& finding, const Rules& rules);
// The position in words, for those who cannot see the picture.
[[nodiscard]] std::string describe_position(const Position& position, const Colours& colours);

}  // namespace merel
