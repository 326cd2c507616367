#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "engine/rules/rules.hpp"

namespace merel {

// A power of two. No position has more than 145, which one of Lasker Morris does.
inline constexpr int max_moves = 256;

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
    return empty & (gait == Gait::sliding ? sliding_mill_points(stones, variant) : mill_points(stones, variant));
}

[[nodiscard]] constexpr bool is_blocked(const Position& position, Gait gait, Variant variant) {
    return gait == Gait::sliding && (adjacent(position.ours(), variant) & position.empty()) == 0;
}

[[nodiscard]] constexpr bool can_close_mill(const Position& position, Gait gait, Variant variant) {
    return closing_points(position.ours(), position.empty(), gait, variant) != 0;
}

// For a caller that has already counted the mover's stones on the board.
[[nodiscard]] constexpr bool cannot_play(const Position& position, int on_board, Gait gait, Variant variant) {
    return is_too_few(on_board + position.our_hand()) || is_blocked(position, gait, variant);
}

[[nodiscard]] constexpr bool has_lost(const Position& position, const Rules& rules) {
    return cannot_play(position, count(position.ours()), gait_of(position, rules), rules.variant) &&
           !rules.is_drawn_full(position);
}

// Calls visit(Move) for each turn that closes a mill, once for every stone it may take.
template <typename Visit>
constexpr void for_each_mill(const Position& position, Gait gait, Visit&& visit, Variant variant) {
    const Bitboard targets = closing_points(position.ours(), position.empty(), gait, variant);
    if (targets == 0) return;
    const Bitboard victims = capturable(position.theirs(), variant);
    const auto visit_captures = [&](Point from, Point to) {
        if (victims == 0) visit(Move{from, to});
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

// Calls visit(Move) for each turn that closes no mill.
template <typename Visit>
constexpr void for_each_quiet(const Position& position, Gait gait, Visit&& visit, Variant variant) {
    const Bitboard empty = position.empty();
    const Bitboard closing = closing_points(position.ours(), empty, gait, variant);
    if (may_place(gait)) {
        for (const Point to : Points{empty & ~closing}) visit(Move{Point::none, to});
    }
    if (gait == Gait::placing) return;
    const bool flying = gait == Gait::flying;
    for (const Point from : Points{position.ours() & (flying ? all_points : adjacent(empty, variant))}) {
        Bitboard targets = flying ? empty : empty & neighbours(from, variant);
        if ((targets & closing) != 0) targets &= ~mill_points(position.ours() ^ bit(from), variant);
        for (const Point to : Points{targets}) visit(Move{from, to});
    }
}

// Mills first. Empty exactly when the player to move has lost or the board is full; other draws are Game's business.
[[nodiscard]] MoveList legal_moves(const Position& position, const Rules& rules);

// The number of turn sequences of this length, ignoring draws.
[[nodiscard]] std::uint64_t perft(const Position& position, const Rules& rules, int depth);

}  // namespace merel
