#pragma once

#include <optional>

#include "protocol/record/rows/cell.hpp"

namespace merel {

// The game of a row with a turn in each cell. A cell that should hold a turn and does not becomes a word, to be refused
// in its place: placements stay legal when one is left out. None if the row has fewer turns than `fewest`, unless its
// columns are numbered, as in m1, m2, m3.
[[nodiscard]] std::optional<RecordLine> spread_game(const Row& row, std::size_t fewest);

}  // namespace merel
