#pragma once

#include <optional>

#include "engine/search/job.hpp"
#include "engine/search/report.hpp"

namespace merel {

namespace tables {
class Store;
}

// The best turns by the tables, with the clock and the game's repetitions counted: the quickest win, the longest
// defence, or the draw in which an opponent is likeliest to go wrong. None unless the tables cover every turn.
// The limits cut short only what is not needed to keep the result. The game must not be over.
[[nodiscard]] std::optional<Report> play_perfectly(Job& job, tables::Store& store);

}  // namespace merel
