#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace merel {

// The games on 24 points.
enum class Variant : std::uint8_t { nine, lasker, twelve, morabaraba };

// All that a game differs in.
struct VariantRow {
    std::string_view name;  // in options, flags and the names of files
    std::string_view title;
    int stones;  // of each side
    bool has_diagonals;
    bool slides_early;              // a player with stones in hand may slide instead of placing one
    bool bars_return = false;       // a stone that has slid into a mill may not go straight back into another
    bool full_board_draws = false;  // whatever the players have agreed
    int endgame_limit = 0;          // unless they have agreed on another
};

// In the order of the enumeration.
inline constexpr std::array variant_table{
    VariantRow{"nine", "Nine Men's Morris", 9, false, false},
    VariantRow{"lasker", "Lasker Morris", 10, false, true},
    VariantRow{"twelve", "Twelve Men's Morris", 12, true, false},
    VariantRow{"morabaraba", "Morabaraba", 12, true, false, true, true, 10},
};

inline constexpr auto all_variants = [] {
    std::array<Variant, variant_table.size()> variants{};
    for (std::size_t row = 0; row < variants.size(); ++row) variants[row] = static_cast<Variant>(row);
    return variants;
}();
inline constexpr int most_stones_per_side = std::ranges::max(variant_table, {}, &VariantRow::stones).stones;

[[nodiscard]] constexpr const VariantRow& row_of(Variant variant) {
    return variant_table[static_cast<std::size_t>(variant)];
}
[[nodiscard]] constexpr int stones_of(Variant variant) { return row_of(variant).stones; }
[[nodiscard]] constexpr bool has_diagonals(Variant variant) { return row_of(variant).has_diagonals; }
[[nodiscard]] constexpr bool slides_early(Variant variant) { return row_of(variant).slides_early; }
[[nodiscard]] constexpr bool bars_return(Variant variant) { return row_of(variant).bars_return; }

}  // namespace merel
