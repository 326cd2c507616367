#pragma once

#include <algorithm>
#include <array>

#include "engine/corrections/guess.hpp"
#include "engine/eval/evaluator.hpp"
#include "engine/tables/table_id.hpp"
#include "engine/tables/value.hpp"

// How the book holds the results of all positions at one ply: as corrections to the network. Shared with its writer.
//
// A result is found by up to two questions, for each of which the network has a guess.
// That is with a fresh no-mill clock. The few results that a later clock turns into draws are listed apart.
namespace merel::book {

// Each further two plies would take nine times the room.
[[nodiscard]] constexpr int last_ply(bool flying) { return flying ? 10 : 8; }

// True of every position that can come from the start, up to the last ply. It stays true with each turn.
[[nodiscard]] constexpr bool is_covered(const Position& position, bool flying) {
    const std::optional<tables::TableId> id = tables::table_of(position, Variant::nine);
    if (!id || id->ply > last_ply(flying) || !id->may_follow_start()) return false;
    // The last mill to be closed still stands, and took a stone.
    const bool has_mill = (in_mills(position.ours(), Variant::nine) | in_mills(position.theirs(), Variant::nine)) != 0;
    return has_mill == (id->mover + id->opponent < id->ply);
}

struct Question {
    Verdict verdict;  // is this the result?
    corrections::Guess guess;
};

// The rings' rows tell the position, and are the same for all its images.
[[nodiscard]] inline std::uint64_t key_of(const Features& features, bool flying) {
    std::uint64_t key = flying ? 1 : 0;
    for (int ring = side_patterns; ring < pattern_count; ++ring) key = key * row_count + features.rows[ring];
    return key;
}

// An entry of that list, which is sorted: a position, and the first clock on which it is drawn.
inline constexpr int clock_bits = 4;
[[nodiscard]] constexpr std::uint64_t deadline_of(std::uint64_t key, int clock) { return key << clock_bits | clock; }

// If both answers are no, the position is drawn.
[[nodiscard]] inline std::array<Question, 2> questions_of(const Features& features, std::uint64_t key,
                                                          const Evaluator& evaluator) {
    constexpr Score lead_for_a_bit = 21;  // halves the odds of a wrong guess
    constexpr int most_filter_bits = 16;

    const Score score = evaluator(features);
    const auto ask = [&](int sign) {
        const Score lead = sign * score - winning_lead;
        return Question{static_cast<Verdict>(sign),
                        {lead > 0, std::min(std::abs(lead) / lead_for_a_bit, most_filter_bits),
                         (2 * key + (sign > 0 ? 1 : 0)) * most_filter_bits}};
    };
    return {ask(score < 0 ? -1 : 1), ask(score < 0 ? 1 : -1)};
}

}  // namespace merel::book
