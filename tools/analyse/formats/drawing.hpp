#pragma once

#include <string>

#include "tools/analyse/review.hpp"

// SVG for the picture and for the page. The board and its scenes are elements for a square of board_size.
namespace merel::analyse {

inline constexpr int board_size = 600;

struct Scene {
    Position position;
    Move last;    // the turn that led here, or none
    Move advice;  // drawn in green, or none
};

// The wood, the lines, the coordinates, and the shapes that draw_scene() uses.
[[nodiscard]] std::string draw_board();
[[nodiscard]] std::string draw_scene(const Scene& scene);
// The position in words, for those who cannot see the picture.
[[nodiscard]] std::string describe_position(const Position& position);

// The page's graph of a game's scores, with its mistakes marked. Step n of N lies at n / N of the width.
[[nodiscard]] std::string draw_graph(const Review& review);

}  // namespace merel::analyse
