#pragma once

#include <string>

#include "protocol/explain/review.hpp"

namespace merel::analyse {

// The page's graph of a game's scores, with its mistakes marked. Step n of N lies at n / N of the width.
[[nodiscard]] std::string draw_graph(const Review& review);

}  // namespace merel::analyse
