#pragma once

#include <array>
#include <cstdint>
#include <type_traits>

namespace merel {

// The games on 24 points: Nine Men's Morris, Lasker Morris and Twelve Men's Morris.
enum class Variant : std::uint8_t { nine, lasker, twelve };

inline constexpr std::array all_variants{Variant::nine, Variant::lasker, Variant::twelve};

inline constexpr int stones_per_side = 9;  // in Nine Men's Morris
inline constexpr int most_stones_per_side = 12;

// These three are all that the games differ in.
[[nodiscard]] constexpr int stones_of(Variant variant) {
    return variant == Variant::nine ? stones_per_side : variant == Variant::lasker ? 10 : most_stones_per_side;
}
[[nodiscard]] constexpr bool has_diagonals(Variant variant) { return variant == Variant::twelve; }
// Whether a player with stones in hand may slide instead of placing one.
[[nodiscard]] constexpr bool slides_early(Variant variant) { return variant == Variant::lasker; }

template <Variant variant>
using VariantConstant = std::integral_constant<Variant, variant>;

// Calls use(VariantConstant). The rules are inline functions, so code that hands them a constant holds one game's
// alone.
template <typename Use>
constexpr decltype(auto) with_variant(Variant variant, Use&& use) {
    if (variant == Variant::lasker) return use(VariantConstant<Variant::lasker>{});
    if (variant == Variant::twelve) return use(VariantConstant<Variant::twelve>{});
    return use(VariantConstant<Variant::nine>{});
}

}  // namespace merel
