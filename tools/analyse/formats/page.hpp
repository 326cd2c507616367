#pragma once

#include <string>
#include <string_view>

#include "protocol/explain/review.hpp"

// The parts of the HTML page.
namespace merel::analyse {

// Nothing if the text is empty.
[[nodiscard]] std::string element(std::string_view tag, std::string_view css_class, std::string_view text);

// A <template> for the first position, one for the position after each turn, and one with their shapes.
[[nodiscard]] std::string page_steps(const Review& review);
// The graph of a game's scores, with its mistakes marked. Step n of N lies at n / N of the width.
[[nodiscard]] std::string draw_graph(const Review& review);
// Whether the turn was the only one to keep the result.
[[nodiscard]] bool found_only_move(const Finding& turn);

}  // namespace merel::analyse
