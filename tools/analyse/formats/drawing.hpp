#pragma once

#include <span>
#include <string>
#include <vector>

#include "tools/analyse/review.hpp"

// SVG for the picture and for the page. The board and its scenes are elements for a square of board_size.
namespace merel::analyse {

inline constexpr int board_size = 600;

struct Scene {
    Position position;
    Move last;    // the turn that led here, or none
    Move advice;  // drawn in green, or none
};

// Each is one element, and later ones lie on top.
using Shapes = std::vector<std::string>;

// The wood, the lines, the coordinates, and the shapes that draw_scene() uses. One page may show several games, so
// the diagonals belong to the scene.
[[nodiscard]] std::string draw_board();
[[nodiscard]] Shapes draw_scene(const Scene& scene, Variant variant, const Colours& colours);
// Numbers the first turns of these lines, over a scene that has the best as its advice.
[[nodiscard]] std::string draw_ranked_turns(std::span<const Line> lines);
// A mark for each of the finding's choices. It needs the page's style sheet.
[[nodiscard]] Shapes draw_choices(const Finding& finding, const Rules& rules);
// The position in words, for those who cannot see the picture.
[[nodiscard]] std::string describe_position(const Position& position, const Colours& colours);

}  // namespace merel::analyse
