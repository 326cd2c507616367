#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "engine/rules/rules.hpp"

namespace merel {

// No position has more than 145, which one of Lasker Morris does, unless a double mill takes two. Then the most, by a
// count over every arrangement of the mover's stones, is eight slides that each have 66 pairs of stones to choose from.
inline constexpr int max_moves = 8 * 66;

class MoveList {
public:
    // Leaves the storage unwritten: clearing it would cost more than generating the moves.
    MoveList() {}  // NOLINT(modernize-use-equals-default)

    void push_back(Move move) { moves_[size_++] = move; }
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    [[nodiscard]] Move operator[](std::size_t index) const { return moves_[index]; }
    [[nodiscard]] const Move* begin() const { return moves_.data(); }
    [[nodiscard]] const Move* end() const { return moves_.data() + size_; }
    [[nodiscard]] bool contains(Move move) const { return std::find(begin(), end(), move) != end(); }

private:
    union {
        std::array<Move, max_moves> moves_;
    };
    std::size_t size_ = 0;
};

// How a player's stones get to a point. `either` is a choice of placing and sliding.
enum class Gait : std::uint8_t { placing, sliding, flying, either };

[[nodiscard]] constexpr Gait gait_of(int on_board, int in_hand, const Rules& rules) {
    if (in_hand > 0) return slides_early(rules.variant) ? Gait::either : Gait::placing;
    return rules.flies(on_board, in_hand) ? Gait::flying : Gait::sliding;
}

[[nodiscard]] constexpr Gait gait_of(const Position& position, const Rules& rules) {
    return gait_of(count(position.ours()), position.our_hand(), rules);
}

[[nodiscard]] constexpr bool may_place(Gait gait) { return gait == Gait::placing || gait == Gait::either; }

// Calls visit(Gait) for the gait itself, or for both of which it is a choice.
template <typename Visit>
constexpr void for_each_gait(Gait gait, Visit&& visit) {
    if (gait == Gait::either) visit(Gait::placing);
    visit(gait == Gait::either ? Gait::sliding : gait);
}

// The empty points on which `stones` could close a mill in one turn.
[[nodiscard]] constexpr Bitboard closing_points(Bitboard stones, Bitboard empty, Gait gait, Variant variant) {
    return empty &
           (gait == Gait::sliding ? sliding_mill_points(stones, stones, variant) : mill_points(stones, variant));
}

// A ban blocks nobody: the mill that it keeps a stone from has another that could slide into the gap.
[[nodiscard]] constexpr bool is_blocked(const Position& position, Gait gait, Variant variant) {
    return gait == Gait::sliding && (adjacent(position.ours(), variant) & position.empty()) == 0;
}

// A turn fills one point, so without a capture it blocks no side that can go to two.
[[nodiscard]] constexpr bool may_block_at_once(const Position& position, Variant variant) {
    const Bitboard exits = adjacent(position.theirs(), variant) & position.empty();
    return (exits & (exits - 1)) == 0;
}

// The empty points on which a side could close a mill that counts, if it were to move.
[[nodiscard]] constexpr Bitboard threats_of(const Position& position, Side side, const Rules& rules) {
    if (rules.are_safe(position.stones(other(side)))) return 0;
    const Bitboard stones = position.stones(side);
    const Gait gait = gait_of(count(stones), position.hand(side), rules);
    const Bitboard points = closing_points(stones, position.empty(), gait, rules.variant);
    const Move ban = position.ban(side);
    if (ban.is_none()) return points;
    return points & (~bit(ban.to) | sliding_mill_points(stones, stones ^ bit(ban.from), rules.variant));
}

// The slides that a side's stones could make, whatever is in its hand.
[[nodiscard]] constexpr int slides_of(const Position& position, Side side, Variant variant) {
    int slides = position.ban(side).is_none() ? 0 : -1;
    for (const Point point : Points{position.stones(side)}) {
        slides += count(neighbours(point, variant) & position.empty());
    }
    return slides;
}

// For a caller that has already counted the mover's stones on the board.
[[nodiscard]] constexpr bool cannot_play(const Position& position, int on_board, Gait gait, Variant variant) {
    return is_too_few(on_board + position.our_hand()) || is_blocked(position, gait, variant);
}

[[nodiscard]] constexpr bool has_lost(const Position& position, const Rules& rules) {
    return cannot_play(position, count(position.ours()), gait_of(position, rules), rules.variant) &&
           !rules.is_drawn_full(position);
}

// Whether this step has a second stone to take, if there is one. It has not if the first ends the game.
[[nodiscard]] constexpr bool is_owed_two(const Position& position, Move step, const Rules& rules) {
    return rules.double_mill_takes_two &&
           (Pairs{position.ours() & ~bit(step.from), rules.variant}.twice() & bit(step.to)) != 0 &&
           !is_too_few(position.total(other(position.side())) - 1);
}

// The stones of which this part of a turn, legal so far, must take one next. None if the turn is whole.
[[nodiscard]] constexpr Bitboard victims_after(const Position& position, Move part, const Rules& rules) {
    const bool goes_on = part.is_capture() ? !part.takes_two() && is_owed_two(position, part, rules)
                                           : position.closes_mill(part, rules.variant);
    return goes_on ? rules.capturable(position.theirs() & ~bit(part.captured)) : 0;
}

// Calls visit(Move) for each pair of stones that the step may take, in one order that is legal.
template <typename Visit>
constexpr void for_each_double_capture(Bitboard stones, Move step, Visit&& visit, const Rules& rules) {
    const Bitboard firsts = rules.capturable(stones);
    const auto after = [&](Point first) { return rules.capturable(stones ^ bit(first)); };
    for (const Point first : Points{firsts}) {
        if (after(first) == 0) visit(step.taking(first));
        for (const Point second : Points{after(first)}) {
            const bool was_listed = second < first && (firsts & bit(second)) != 0 && (after(second) & bit(first)) != 0;
            if (!was_listed) visit(step.taking(first).taking(second));
        }
    }
}

// Calls visit(Move) for each turn that closes a mill that counts, once for every choice of stones to take.
template <typename Visit>
constexpr void for_each_mill(const Position& position, Gait gait, Visit&& visit, const Rules& rules) {
    const Variant variant = rules.variant;
    const Bitboard targets = closing_points(position.ours(), position.empty(), gait, variant);
    if (targets == 0 || rules.are_safe(position.theirs())) return;
    const Bitboard victims = rules.capturable(position.theirs());
    const auto visit_captures = [&](Point from, Point to) {
        if (bars_return(variant) && position.our_ban() == Move{from, to}) return;
        if (victims == 0) visit(Move{from, to});
        if (is_owed_two(position, {from, to}, rules))
            return for_each_double_capture(position.theirs(), {from, to}, visit, rules);
        for (const Point victim : Points{victims}) visit(Move{from, to, victim});
    };
    for (const Point to : Points{targets}) {
        if (may_place(gait)) visit_captures(Point::none, to);
        if (gait == Gait::placing) continue;
        const Bitboard origins = gait == Gait::flying ? all_points : neighbours(to, variant);
        for (const Point from : Points{position.ours() & origins}) {
            if (position.closes_mill({from, to}, variant)) visit_captures(from, to);
        }
    }
}

// Calls visit(Move) for each turn that for_each_mill() leaves out.
template <typename Visit>
constexpr void for_each_quiet(const Position& position, Gait gait, Visit&& visit, const Rules& rules) {
    const Variant variant = rules.variant;
    const Bitboard empty = position.empty();
    const Bitboard closing =
        rules.are_safe(position.theirs()) ? 0 : closing_points(position.ours(), empty, gait, variant);
    if (may_place(gait)) {
        for (const Point to : Points{empty & ~closing}) visit(Move{Point::none, to});
    }
    if (gait == Gait::placing) return;
    const bool flying = gait == Gait::flying;
    for (const Point from : Points{position.ours() & (flying ? all_points : adjacent(empty, variant))}) {
        Bitboard targets = flying ? empty : empty & neighbours(from, variant);
        if ((targets & closing) != 0) targets &= ~mill_points(position.ours() ^ bit(from), variant);
        if (bars_return(variant) && from == position.our_ban().from) targets &= ~bit(position.our_ban().to);
        for (const Point to : Points{targets}) visit(Move{from, to});
    }
}

// Mills first. Empty exactly when the player to move has lost or the board is full; other draws are Game's business.
[[nodiscard]] MoveList legal_moves(const Position& position, const Rules& rules);

// The number of turn sequences of this length, ignoring draws.
[[nodiscard]] std::uint64_t perft(const Position& position, const Rules& rules, int depth);

}  // namespace merel
