#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>
#include <iterator>
#include <optional>
#include <vector>

#include "engine/rules/rules.hpp"

namespace merel::tables {

[[nodiscard]] constexpr int placements_in(Variant variant) { return 2 * stones_of(variant); }
inline constexpr int placing_plies = placements_in(Variant::nine);

// One table: every arrangement of so many stones at one stage of a game, whichever colour is to move.
struct TableId {
    int mover = 0;  // stones on the board
    int opponent = 0;
    int ply = placing_plies;  // stones placed so far
    Variant variant = Variant::nine;
    int early_hand = 0;  // the mover's, in a game with early slides; in the others `ply` tells it

    // In a game without early slides, the hands must fit.
    [[nodiscard]] static constexpr TableId of(Variant variant, int mover, int opponent, int mover_hand = 0,
                                              int opponent_hand = 0) {
        return {mover, opponent, placements_in(variant) - mover_hand - opponent_hand, variant,
                slides_early(variant) ? mover_hand : 0};
    }

    [[nodiscard]] constexpr int hands() const { return placements_in(variant) - ply; }
    [[nodiscard]] constexpr bool is_placing() const { return hands() > 0; }
    [[nodiscard]] constexpr Side side() const { return ply % 2 == 0 ? Side::white : Side::black; }
    [[nodiscard]] constexpr int mover_hand() const {
        return slides_early(variant) ? early_hand : hand_after(ply, side(), variant);
    }
    [[nodiscard]] constexpr int opponent_hand() const { return hands() - mover_hand(); }
    [[nodiscard]] constexpr int mover_total() const { return mover + mover_hand(); }
    [[nodiscard]] constexpr int opponent_total() const { return opponent + opponent_hand(); }

    // Whether the mover may move a stone on the board, and so whether the table is on a cycle with its reverse.
    [[nodiscard]] constexpr bool has_slides() const { return !is_placing() || (slides_early(variant) && mover > 0); }

    // There is no table where a side has already lost, nor where the opponent has no stone on the board: no turn
    // leads there, so a look one ply ahead serves as well.
    [[nodiscard]] constexpr bool exists() const {
        const auto fits = [&](int total) { return !is_too_few(total) && total <= stones_of(variant); };
        return ply >= 0 && mover_hand() >= 0 && opponent_hand() >= 0 && mover >= 0 && opponent >= 1 &&
               fits(mover_total()) && fits(opponent_total());
    }

    // In a game from the start without early slides, a side takes no stone before its third placement.
    [[nodiscard]] constexpr bool may_follow_start() const {
        const int stones = stones_of(variant);
        const auto can_have_taken = [&](int hand) { return std::max(stones - hand - 2, 0); };
        return stones - mover_total() <= can_have_taken(opponent_hand()) &&
               stones - opponent_total() <= can_have_taken(mover_hand());
    }

    // After turns without a mill.
    [[nodiscard]] constexpr TableId after_slide() const {
        return of(variant, opponent, mover, opponent_hand(), mover_hand());
    }
    [[nodiscard]] constexpr TableId after_placement() const {
        return of(variant, opponent, mover + 1, opponent_hand(), mover_hand() - 1);
    }
    // A placement if the mover has a stone in hand.
    [[nodiscard]] constexpr TableId after_quiet() const { return mover_hand() > 0 ? after_placement() : after_slide(); }

    // If the turn that led here closed a mill. Does not exist if that ends the game.
    [[nodiscard]] constexpr TableId less_a_stone() const {
        TableId smaller = *this;
        --smaller.mover;
        return smaller;
    }
    [[nodiscard]] constexpr TableId after_mill() const { return after_quiet().less_a_stone(); }

    // The tables that turns without a mill lead to, those that mills do, and both.
    [[nodiscard]] std::vector<TableId> quiet_successors() const {
        std::vector<TableId> tables;
        if (mover_hand() > 0) tables.push_back(after_placement());
        if (has_slides()) tables.push_back(after_slide());
        return tables;
    }
    [[nodiscard]] std::vector<TableId> after_captures(const Rules& rules) const {
        std::vector<TableId> tables;
        for (const TableId next : quiet_successors()) {
            tables.push_back(next.less_a_stone());
            if (rules.double_mill_takes_two) tables.push_back(tables.back().less_a_stone());
        }
        std::erase_if(tables, [](TableId next) { return !next.exists(); });
        return tables;
    }
    [[nodiscard]] std::vector<TableId> successors(const Rules& rules) const {
        std::vector<TableId> tables = quiet_successors();
        std::ranges::copy(after_captures(rules), std::back_inserter(tables));
        std::erase_if(tables, [](TableId next) { return !next.exists(); });
        return tables;
    }

    [[nodiscard]] constexpr Position position(Bitboard ours, Bitboard theirs) const {
        return side() == Side::white ? Position{ours, theirs, mover_hand(), opponent_hand(), Side::white}
                                     : Position{theirs, ours, opponent_hand(), mover_hand(), Side::black};
    }

    // For the rules that only count stones.
    [[nodiscard]] constexpr Position any_position() const {
        return position((Bitboard{1} << mover) - 1, ((Bitboard{1} << opponent) - 1) << mover);
    }

    // Different for each table of a game that exists, and below table_numbers().
    [[nodiscard]] constexpr int number() const {
        const int counts = stones_of(variant) + 1;
        const int stage = slides_early(variant) ? ply * counts + early_hand : ply;
        return (stage * counts + mover) * counts + opponent;
    }

    constexpr bool operator==(const TableId&) const = default;
};

[[nodiscard]] constexpr int table_numbers(Variant variant) { return TableId::of(variant, 0, 0, 0, -1).number(); }

[[nodiscard]] constexpr std::optional<TableId> table_of(const Position& position, Variant variant) {
    const TableId id = TableId::of(variant, count(position.ours()), count(position.theirs()), position.our_hand(),
                                   position.their_hand());
    if (!id.exists() || id.mover_hand() != position.our_hand()) return std::nullopt;
    return id;
}

// Apart from the start, only a composed position is like this. One ply on, there is a table or the game is over.
[[nodiscard]] constexpr bool precedes_tables(const Position& position) {
    return position.theirs() == 0 || is_too_few(position.total(other(position.side())));
}

// By number.
[[nodiscard]] inline std::vector<TableId> all_tables(Variant variant) {
    const int counts = stones_of(variant) + 1;
    const int hands = slides_early(variant) ? counts : 1;
    std::vector<TableId> tables;
    for (int number = 0; number < table_numbers(variant); ++number) {
        const int stage = number / counts / counts;
        const TableId id{number / counts % counts, number % counts, stage / hands, variant, stage % hands};
        if (id.exists()) tables.push_back(id);
    }
    return tables;
}

// With early slides, a count that runs on through placements could meet either of two limits, which no table tells.
[[nodiscard]] constexpr bool has_only_endings(const Rules& rules) {
    return slides_early(rules.variant) && rules.has_endgame_limit() && rules.count_placements;
}

// Tables count the plies to the next conversion: a turn after which the limit starts afresh and nothing can repeat.
// That is a capture. So is a placement that resets the clock, where slides can come before it.
[[nodiscard]] constexpr bool placements_convert(const Rules& rules) {
    return slides_early(rules.variant) && rules.shortest_limit() != no_limit && !rules.count_placements;
}
[[nodiscard]] constexpr bool is_conversion(Move move, const Rules& rules) {
    return move.is_capture() || (move.is_placement() && placements_convert(rules));
}

// The most plies that a result may take to the next conversion. Placements that reset the clock may be any number.
[[nodiscard]] constexpr int plies_left(const Position& position, int clock, const Rules& rules) {
    if (rules.clock_expired(position, clock)) return 0;
    return rules.resets_clock(false, rules.forced_placements(position) > 0) ? no_limit
                                                                            : rules.plies_to_draw(position, clock);
}

// Whether a win or a loss is sure to end the game within so many plies, given those to its first conversion.
[[nodiscard]] constexpr bool ends_within(int plies, const Position& position, const Rules& rules,
                                         int first = no_limit) {
    if (plies == no_limit) return true;
    const std::int64_t stretches = position.total(Side::white) + position.total(Side::black) - 2 * fewest_stones +
                                   (rules.count_placements ? 0 : position.hands());
    const int limit = rules.limit_in(position);
    return (first == no_limit ? limit : first) + stretches * limit <= plies;
}

// Whether `asked` differs only in giving a winner more time. Then the wins and losses under `solved` hold, within their
// plies, but a draw may in truth be a slow win or loss.
[[nodiscard]] constexpr bool proves_wins_under(const Rules& solved, Rules asked) {
    const bool has_time = solved.shortest_limit() != no_limit && solved.limit() <= asked.limit() &&
                          solved.shortest_limit() <= asked.shortest_limit() &&
                          (solved.count_placements || !asked.count_placements);
    asked.no_mill_limit = solved.no_mill_limit;
    asked.endgame_limit = solved.endgame_limit;
    asked.count_placements = solved.count_placements;
    return has_time && asked.without_history() == solved.without_history();
}

}  // namespace merel::tables
