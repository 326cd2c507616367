#pragma once

#include <cstdint>

namespace merel {

// The result of best play, for the player to move.
enum class Verdict : std::int8_t { loss = -1, draw = 0, win = 1 };

[[nodiscard]] constexpr Verdict opposite(Verdict verdict) { return static_cast<Verdict>(-static_cast<int>(verdict)); }

struct TableValue {
    Verdict verdict = Verdict::draw;
    int plies = 0;  // to the next mill or the end, the winner hurrying and the loser delaying; 0 for a draw

    constexpr bool operator==(const TableValue&) const = default;
};

}  // namespace merel
