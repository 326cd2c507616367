#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "engine/rules/position.hpp"

namespace merel {

inline constexpr int fewest_stones = 3;   // with fewer, board plus hand, the player to move has lost
inline constexpr int no_limit = 1 << 28;  // plies

[[nodiscard]] constexpr bool is_too_few(int stones) { return stones < fewest_stones; }
[[nodiscard]] constexpr bool can_fill_board(Variant variant) { return 2 * stones_of(variant) == point_count; }
// Whether the players agree on what a full board is.
[[nodiscard]] constexpr bool leaves_full_board_open(Variant variant) {
    return can_fill_board(variant) && !row_of(variant).full_board_draws;
}

// The stones in a hand after so many plies from the start, if nobody slides early.
[[nodiscard]] constexpr int hand_after(int plies, Side side, Variant variant) {
    return std::max(0, stones_of(variant) - (plies + (side == Side::white ? 1 : 0)) / 2);
}

// When a mill may take a stone that stands in a mill: if there is no other, or never, or always.
enum class TakeFromMills : std::uint8_t { last, never, always };

// What players agree on before a game.
struct Rules {
    bool flying = true;
    int no_mill_limit = 50;        // plies without a mill that draw; 0 for never
    bool count_placements = true;  // if false, every placement resets that count
    Variant variant = Variant::nine;
    bool full_board_draws = false;  // in Twelve Men's Morris; if false, White is blocked and loses

    bool double_mill_takes_two = false;
    TakeFromMills take_from_mills = TakeFromMills::last;
    // Replaces a longer no-mill limit while a side has three stones and an empty hand. 0 never does; none is the
    // game's.
    std::optional<int> endgame_limit{};
    int repetitions = 3;  // the occurrence of a position that draws, from 2; 0 for none
    int max_plies = 0;    // from the set-up, after which the game is drawn; 0 for any number

    constexpr bool operator==(const Rules&) const = default;

    // Whether a player with these stones may move to any empty point.
    [[nodiscard]] constexpr bool flies(int on_board, int in_hand) const {
        return flying && in_hand == 0 && on_board == fewest_stones;
    }

    // Those of these stones that an opposing mill may take.
    [[nodiscard]] constexpr Bitboard capturable(Bitboard stones) const {
        if (take_from_mills == TakeFromMills::always) return stones;
        const Bitboard loose = stones & ~mill_points(stones, variant);
        return loose != 0 || take_from_mills == TakeFromMills::never ? loose : stones;
    }
    // Whether mills protect all these stones. A mill against them is then a turn like any other.
    [[nodiscard]] constexpr bool are_safe(Bitboard stones) const {
        return take_from_mills == TakeFromMills::never && stones != 0 && capturable(stones) == 0;
    }

    // The clock counts plies since a mill.
    [[nodiscard]] constexpr bool resets_clock(bool mill, bool placement) const {
        return mill || (placement && !count_placements);
    }
    [[nodiscard]] constexpr int next_clock(int clock, bool mill, bool placement) const {
        return resets_clock(mill, placement) ? 0 : clock + 1;
    }

    // The clock at which a game is drawn, or no_limit: as a rule, in the endgame, and in this position.
    [[nodiscard]] constexpr int limit() const { return no_mill_limit > 0 ? no_mill_limit : no_limit; }
    [[nodiscard]] constexpr int shortest_limit() const {
        const int plies = endgame_limit.value_or(row_of(variant).endgame_limit);
        return plies > 0 ? std::min(plies, limit()) : limit();
    }
    [[nodiscard]] constexpr bool has_endgame_limit() const { return shortest_limit() < limit(); }
    [[nodiscard]] constexpr int limit_in(const Position& position) const {
        return has_endgame_limit() && plies_to_endgame(position) == 0 ? shortest_limit() : limit();
    }
    [[nodiscard]] constexpr bool clock_expired(const Position& position, int clock) const {
        return clock >= limit_in(position);
    }

    // The fewest plies until the no-mill draw, if nobody closes a mill; or no_limit.
    [[nodiscard]] constexpr int plies_to_draw(const Position& position, int clock) const {
        const int placements = count_placements ? 0 : forced_placements(position);
        const auto left = [&](int most) {
            return most == no_limit ? most : most + (placements > 0 ? placements : -clock);
        };
        const int onset = has_endgame_limit() ? plies_to_endgame(position) : no_limit;
        // A placement that may come at any time would reset the clock.
        if (onset == no_limit || (onset > 0 && !count_placements && placements == 0)) return left(limit());
        return std::min(left(limit()), std::max(onset, left(shortest_limit())));
    }

    // How many of the next plies are sure to be placements.
    [[nodiscard]] constexpr int forced_placements(const Position& position) const {
        return slides_early(variant) ? 0 : position.hands();
    }

    [[nodiscard]] constexpr bool draws_full_board() const {
        return can_fill_board(variant) && (full_board_draws || row_of(variant).full_board_draws);
    }
    [[nodiscard]] constexpr bool is_drawn_full(const Position& position) const {
        return draws_full_board() && position.empty() == 0;
    }

    // With the rules that make no difference in this game at their defaults, for comparing.
    [[nodiscard]] constexpr Rules normalised() const {
        Rules rules = *this;
        rules.full_board_draws &= leaves_full_board_open(variant);
        rules.endgame_limit = std::optional<int>{};
        if (rules.shortest_limit() != shortest_limit())
            rules.endgame_limit = std::optional{has_endgame_limit() ? shortest_limit() : 0};
        return rules;
    }
    // Likewise with those that look at the game's past, of which tables know nothing.
    [[nodiscard]] constexpr Rules without_history() const {
        Rules rules = normalised();
        rules.repetitions = Rules{}.repetitions;
        rules.max_plies = 0;
        return rules;
    }

private:
    // The fewest until a side has three stones and an empty hand, if no stone is taken; or no_limit.
    [[nodiscard]] static constexpr int plies_to_endgame(const Position& position) {
        int plies = no_limit;
        if (count(position.theirs()) + position.their_hand() == fewest_stones) plies = 2 * position.their_hand();
        if (count(position.ours()) + position.our_hand() == fewest_stones)
            plies = std::min(plies, std::max(2 * position.our_hand() - 1, 0));
        return plies;
    }
};

// `next` with the ban that `move` brings, and with the one that its mover had, if that still bars a slide.
[[nodiscard]] constexpr Position with_bans_after(Position next, Move move, Move earlier, Variant variant) {
    const auto ban = [&](Move slide, Side side) {
        return !slide.is_none() && next.can_be_barred(slide, side, variant) ? slide : Move{};
    };
    return next.with_bans(ban(earlier, next.side()),
                          ban(move.is_capture() ? Move{move.to, move.from} : Move{}, other(next.side())));
}

// The move must be legal. Only inlined do the rules that an edition has fixed drop out.
[[nodiscard, gnu::always_inline]] constexpr Position after_turn(const Position& position, Move move,
                                                                const Rules& rules) {
    const Position next = position.after(rules.double_mill_takes_two ? move : move.without_second());
    return bars_return(rules.variant) ? with_bans_after(next, move, position.their_ban(), rules.variant) : next;
}

}  // namespace merel
