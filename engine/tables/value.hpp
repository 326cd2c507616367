#pragma once

#include <cstdint>

namespace merel {

// The result of best play, for the player to move.
enum class Verdict : std::int8_t { loss = -1, draw = 0, win = 1 };

[[nodiscard]] constexpr Verdict opposite(Verdict verdict) { return static_cast<Verdict>(-static_cast<int>(verdict)); }

struct TableValue {
    Verdict verdict = Verdict::draw;
    int plies = 0;  // to the next mill or the end, unless said otherwise; the winner hurries, and a draw has 0

    constexpr bool operator==(const TableValue&) const = default;
};

// The value of a turn for the player who makes it, from the value of the position that it leads to.
[[nodiscard]] constexpr TableValue before_turn(TableValue next, bool conversion) {
    if (next.verdict == Verdict::draw) return {};
    return {opposite(next.verdict), conversion ? 1 : next.plies + 1};
}

[[nodiscard]] constexpr bool is_better(TableValue a, TableValue b) {
    if (a.verdict != b.verdict) return a.verdict > b.verdict;
    return a.verdict == Verdict::win ? a.plies < b.plies : a.plies > b.plies;
}

}  // namespace merel
