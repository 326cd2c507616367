#pragma once

#include <compare>
#include <optional>
#include <vector>

#include "engine/rules/rules.hpp"

namespace merel::tables {

inline constexpr int placing_plies = 2 * stones_per_side;

// One table: every arrangement of so many stones at one stage of the game, whichever colour is to move.
struct TableId {
    int mover = 0;  // stones on the board
    int opponent = 0;
    int ply = placing_plies;  // stones placed so far

    [[nodiscard]] constexpr bool is_placing() const { return ply < placing_plies; }
    [[nodiscard]] constexpr Side side() const { return ply % 2 == 0 ? Side::white : Side::black; }
    [[nodiscard]] constexpr int mover_hand() const { return hand_after(ply, side()); }
    [[nodiscard]] constexpr int opponent_hand() const { return hand_after(ply, other(side())); }
    [[nodiscard]] constexpr int mover_total() const { return mover + mover_hand(); }
    [[nodiscard]] constexpr int opponent_total() const { return opponent + opponent_hand(); }

    // There is no table where a side has already lost, nor where the opponent has no stone on the board: no turn
    // leads there, so a look one ply ahead serves as well.
    [[nodiscard]] constexpr bool exists() const {
        const auto fits = [](int total) { return !is_too_few(total) && total <= stones_per_side; };
        return ply >= 0 && ply <= placing_plies && mover >= 0 && opponent >= 1 && fits(mover_total()) &&
               fits(opponent_total());
    }

    // In a game from the start, a side takes no stone before its third placement.
    [[nodiscard]] constexpr bool may_follow_start() const {
        const auto can_have_taken = [](int hand) { return std::max(stones_per_side - hand - 2, 0); };
        return stones_per_side - mover_total() <= can_have_taken(opponent_hand()) &&
               stones_per_side - opponent_total() <= can_have_taken(mover_hand());
    }

    [[nodiscard]] constexpr TableId after_quiet() const {
        return is_placing() ? TableId{opponent, mover + 1, ply + 1} : TableId{opponent, mover, ply};
    }
    // Does not exist if the mill ends the game.
    [[nodiscard]] constexpr TableId after_mill() const {
        TableId next = after_quiet();
        --next.mover;
        return next;
    }

    [[nodiscard]] constexpr Position position(Bitboard ours, Bitboard theirs) const {
        return side() == Side::white ? Position{ours, theirs, mover_hand(), opponent_hand(), Side::white}
                                     : Position{theirs, ours, opponent_hand(), mover_hand(), Side::black};
    }

    // Different for each table that exists, and below table_number_limit.
    [[nodiscard]] constexpr int number() const { return (ply * 10 + mover) * 10 + opponent; }

    constexpr bool operator==(const TableId&) const = default;
};

inline constexpr int table_number_limit = (placing_plies + 1) * 100;

[[nodiscard]] constexpr std::optional<TableId> table_of(const Position& position) {
    const TableId id{count(position.ours()), count(position.theirs()), placing_plies - position.hands()};
    if (!id.exists() || id.mover_hand() != position.our_hand()) return std::nullopt;
    return id;
}

// Apart from the start, only a composed position is like this. One ply on, there is a table or the game is over.
[[nodiscard]] constexpr bool precedes_tables(const Position& position) {
    return position.theirs() == 0 || is_too_few(position.total(other(position.side())));
}

[[nodiscard]] inline std::vector<TableId> all_tables() {
    std::vector<TableId> tables;
    for (int number = 0; number < table_number_limit; ++number) {
        const TableId id{number / 10 % 10, number % 10, number / 100};
        if (id.exists()) tables.push_back(id);
    }
    return tables;
}

}  // namespace merel::tables
