#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "engine/eval/orientation.hpp"
#include "engine/rules/rules.hpp"

// What the network sees of a position, always from the mover's side and upright. Shared with the trainer.
//
// Seven patterns cover the board: its four sides (three points of each ring) and its three rings. Every mill, together
// with any slide that closes it, lies inside one of them. Each arrangement of a pattern names a row of weights.
namespace merel {

inline constexpr int side_patterns = 4;
inline constexpr int pattern_count = side_patterns + 3;
inline constexpr int side_arrangements = 19683;  // 3^9
inline constexpr int ring_arrangements = 6561;   // 3^8
inline constexpr int longest_horizon = 50;       // plies before the no-mill draw; more look the same
inline constexpr int horizon_step = 4;           // plies that share a row
inline constexpr int horizon_steps = longest_horizon / horizon_step + 1;
inline constexpr int hand_steps = 2 * stones_of(Variant::nine) + 1;

inline constexpr int spare_steps = stones_of(Variant::nine) - fewest_stones + 1;  // a side's stones beyond the fewest

// The games' networks are all of one shape. What follows is how Nine Men's Morris uses it.
// The rows: sides, rings, stone counts, the horizon. While placing that is too far off to matter, and has one row.
inline constexpr int first_ring_row = side_arrangements;
inline constexpr int first_count_row = first_ring_row + 3 * ring_arrangements;
inline constexpr int first_horizon_row = first_count_row + 2 * hand_steps * spare_steps * spare_steps;
inline constexpr int row_count = first_horizon_row + horizon_steps + 1;

// The later layers have weights of their own for each stage of the game:
//   sliding  one for each pair of the sides' spare stones
//   flying   one side has none to spare, so the difference says all
//   placing  three for each ply: behind in stones, level and ahead
inline constexpr int most_spare = spare_steps - 1;
inline constexpr int first_flying_stage = spare_steps * spare_steps;
inline constexpr int first_placing_stage = first_flying_stage + 2 * most_spare + 1;
inline constexpr int stage_count = first_placing_stage + 3 * (hand_steps - 1);

struct Features {
    std::array<std::uint32_t, pattern_count + 2> rows;  // the four sides come first
    std::uint32_t stage;
};

// For each of the symmetries 0..7 and each arrangement of one colour on a ring, the digits in base three of its image.
struct RingDigits {
    std::array<std::array<std::uint64_t, 256>, 8> sides;  // the three points of each side, 16 bits a side
    std::array<std::array<std::uint16_t, 256>, 8> whole;
};
extern const RingDigits ring_digits;

// All but the patterns. It is the same after all of a position's mills, and after all its other turns.
struct Context {
    std::uint32_t count_row;
    std::uint32_t horizon_row;
    std::uint32_t stage;
};

// The counts are of stones on the board. `horizon` is the plies left before the no-mill draw.
[[nodiscard]] constexpr Context context_of(const Position& position, int our_count, int their_count, bool flying,
                                           int horizon) {
    const int hands = position.hands();
    const int ours = std::max(our_count + position.our_hand() - fewest_stones, 0);
    const int theirs = std::max(their_count + position.their_hand() - fewest_stones, 0);
    const int moving_stage =
        flying && ours * theirs == 0 ? first_flying_stage + most_spare + ours - theirs : spare_steps * ours + theirs;
    Context context{};
    context.count_row =
        first_count_row + (((flying ? hand_steps : 0) + hands) * spare_steps + ours) * spare_steps + theirs;
    context.horizon_row =
        first_horizon_row + (hands > 0 ? horizon_steps : std::clamp(horizon, 0, longest_horizon) / horizon_step);
    context.stage =
        hands > 0 ? first_placing_stage + 3 * (hands - 1) + 1 + std::clamp(ours - theirs, -1, 1) : moving_stage;
    return context;
}

// The other games have more stones and more pairs of hands, so several of those share a row or a stage.
namespace coarse {

inline constexpr int leads = 5;  // from two stones behind to two ahead
inline constexpr int first_flying_stage = 6 * leads;
inline constexpr int first_placing_stage = first_flying_stage + 2 * most_spare + 1;
static_assert(first_placing_stage + 3 * 2 * most_stones_per_side <= stage_count);

[[nodiscard]] constexpr int moving_stage(int ours, int theirs, bool flying) {
    if (flying && ours * theirs == 0)
        return first_flying_stage + most_spare + std::clamp(ours - theirs, -most_spare, most_spare);
    constexpr std::array<int, 10> crowding{0, 0, 1, 2, 3, 3, 4, 4, 5, 5};
    return leads * crowding[std::min(ours, theirs)] + leads / 2 + std::clamp(ours - theirs, -leads / 2, leads / 2);
}

// `ours` and `theirs` are the spare stones.
[[nodiscard]] constexpr Context context_of(const Position& position, int ours, int theirs, int horizon,
                                           const Rules& rules) {
    constexpr int steps = 24;  // of the placing phase
    constexpr int losses = 8;  // more stones lost look the same
    const Variant variant = rules.variant;
    const int spares = stones_of(variant) - fewest_stones + 1;
    const int hands = position.hands();
    // The rows of the counts: with empty hands, then while placing, and then again with empty hands and no flying.
    const int first_grounded = spares * spares + steps * losses * losses;
    int counts = (rules.flying ? 0 : first_grounded) + spares * ours + theirs;
    int horizon_row = first_horizon_row + std::clamp(horizon, 0, longest_horizon) / horizon_step;
    int stage = moving_stage(ours, theirs, rules.flying);
    if (hands > 0) {
        constexpr std::array<int, most_stones_per_side + 1> fullness{0, 1, 2, 2, 3, 3, 3, 4, 4, 4, 4, 4, 4};
        const auto lost = [&](int spare) { return std::min(spares - 1 - spare, losses - 1); };
        const int step =
            (slides_early(variant) ? 5 * fullness[position.our_hand()] + fullness[position.their_hand()] : hands) - 1;
        counts = spares * spares + (step * losses + lost(ours)) * losses + lost(theirs);
        // The hands and the rule of flying take the place of the horizon, in the last rows of the counts.
        const int both =
            slides_early(variant) ? (stones_of(variant) + 1) * position.our_hand() + position.their_hand() : hands;
        horizon_row =
            rules.flying ? first_horizon_row - both : first_count_row + first_grounded + spares * spares + step;
        stage = first_placing_stage + 3 * step + 1 + std::clamp(ours - theirs, -1, 1);
    }
    return {static_cast<std::uint32_t>(first_count_row + counts), static_cast<std::uint32_t>(horizon_row),
            static_cast<std::uint32_t>(stage)};
}

}  // namespace coarse

[[nodiscard, gnu::always_inline]] constexpr Context context_of(const Position& position, int our_count, int their_count,
                                                               const Rules& rules, int horizon) {
    if (rules.variant == Variant::nine) return context_of(position, our_count, their_count, rules.flying, horizon);
    const int ours = std::max(our_count + position.our_hand() - fewest_stones, 0);
    const int theirs = std::max(their_count + position.their_hand() - fewest_stones, 0);
    return coarse::context_of(position, ours, theirs, horizon, rules);
}

// In place, since copying what has just been written in small pieces stalls the processor.
[[gnu::always_inline]] inline void write_features(Features& features, const Position& position,
                                                  const Context& context) {
    const int symmetry = upright_symmetry(position.ours(), position.theirs());
    const auto& side_digits = ring_digits.sides[symmetry & 7];
    const auto& whole_digits = ring_digits.whole[symmetry & 7];
    std::uint64_t sides = 0;
#pragma GCC unroll 3
    for (int ring = 0; ring < 3; ++ring) {
        const int shift = ring == 1 ? 8 : 8 * ring ^ 2 * (symmetry & 8);
        const Bitboard ours = position.ours() >> shift & 0xFF;
        const Bitboard theirs = position.theirs() >> shift & 0xFF;
        sides = 27 * sides + side_digits[ours] + 2 * side_digits[theirs];
        features.rows[side_patterns + ring] =
            first_ring_row + ring * ring_arrangements + whole_digits[ours] + 2 * whole_digits[theirs];
    }
#pragma GCC unroll 4
    for (int side = 0; side < side_patterns; ++side) {
        features.rows[side] = sides >> 16 * side & 0xFFFF;
    }
    features.rows[pattern_count] = context.count_row;
    features.rows[pattern_count + 1] = context.horizon_row;
    features.stage = context.stage;
}

[[nodiscard, gnu::always_inline]] inline Features features_of(const Position& position, const Context& context) {
    Features features{};
    write_features(features, position, context);
    return features;
}

[[nodiscard]] inline Features features_of(const Position& position, bool flying, int horizon) {
    return features_of(position,
                       context_of(position, count(position.ours()), count(position.theirs()), flying, horizon));
}

[[nodiscard]] inline Features features_of(const Position& position, const Rules& rules, int horizon) {
    return features_of(position,
                       context_of(position, count(position.ours()), count(position.theirs()), rules, horizon));
}

}  // namespace merel
