#pragma once

#include <cstdint>

#include "engine/rules/board.hpp"

namespace merel {

using Key = std::uint64_t;

// A whole turn, so sides always alternate. The default value is no turn at all.
struct alignas(4) Move {
    Point from = Point::none;  // none: placed from the hand
    Point to = Point::none;
    Point captured = Point::none;  // none: nothing is taken

    [[nodiscard]] constexpr bool is_none() const { return to == Point::none; }
    [[nodiscard]] constexpr bool is_placement() const { return from == Point::none; }
    [[nodiscard]] constexpr bool is_capture() const { return captured != Point::none; }
    // No position from before such a turn can occur again.
    [[nodiscard]] constexpr bool is_irreversible() const { return is_placement() || is_capture(); }
    constexpr bool operator==(const Move&) const = default;
};

// Stones, hands and the player to move. History and the draw counters live in Game.
class Position {
public:
    // The start of Nine Men's Morris; start_of() gives that of any game.
    constexpr Position() = default;

    // The stones must not overlap, nor a side have more with its hand than its game gives it.
    constexpr Position(Bitboard white, Bitboard black, int white_hand, int black_hand, Side side)
        : ours_(side == Side::white ? white : black),
          theirs_(side == Side::white ? black : white),
          our_hand_(static_cast<std::uint8_t>(side == Side::white ? white_hand : black_hand)),
          their_hand_(static_cast<std::uint8_t>(side == Side::white ? black_hand : white_hand)),
          side_(side) {}

    [[nodiscard]] constexpr Side side() const { return side_; }
    [[nodiscard]] constexpr Bitboard stones(Side side) const { return side == side_ ? ours_ : theirs_; }
    [[nodiscard]] constexpr int hand(Side side) const { return side == side_ ? our_hand_ : their_hand_; }
    [[nodiscard]] constexpr int total(Side side) const { return count(stones(side)) + hand(side); }
    [[nodiscard]] constexpr int hands() const { return our_hand_ + their_hand_; }
    [[nodiscard]] constexpr Bitboard empty() const { return all_points & ~(ours_ | theirs_); }

    // "Our" is the player to move.
    [[nodiscard]] constexpr Bitboard ours() const { return ours_; }
    [[nodiscard]] constexpr Bitboard theirs() const { return theirs_; }
    [[nodiscard]] constexpr int our_hand() const { return our_hand_; }
    [[nodiscard]] constexpr int their_hand() const { return their_hand_; }

    // True also when the opponent has no stone on the board to lose.
    [[nodiscard]] constexpr bool closes_mill(Move move, Variant variant = Variant::nine) const {
        return (mill_points(ours_ & ~bit(move.from), variant) & bit(move.to)) != 0;
    }

    // The move must be legal here; moves from outside are checked where they are parsed.
    [[nodiscard]] constexpr Position after(Move move) const {
        Position next;
        next.ours_ = theirs_ & ~bit(move.captured);
        next.theirs_ = ours_ ^ bit(move.from) ^ bit(move.to);
        next.our_hand_ = their_hand_;
        next.their_hand_ = static_cast<std::uint8_t>(our_hand_ - (move.is_placement() ? 1 : 0));
        next.side_ = other(side_);
        return next;
    }

    // 24 + 24 board bits, 4 + 4 for the hands, 1 for the side: equal keys mean equal positions.
    [[nodiscard]] constexpr Key key() const {
        return Key{ours_} | Key{theirs_} << 24 | Key{our_hand_} << 48 | Key{their_hand_} << 52 |
               static_cast<Key>(side_) << 56;
    }

    // The same for a position and its twin with the colours swapped.
    [[nodiscard]] static constexpr Key without_side(Key key) { return key & ~(Key{1} << 56); }
    // From a key without its side, White is to move unless the hands say otherwise.
    [[nodiscard]] static constexpr Position from_key(Key key) {
        Position position;
        position.ours_ = static_cast<Bitboard>(key & all_points);
        position.theirs_ = static_cast<Bitboard>(key >> 24 & all_points);
        position.our_hand_ = key >> 48 & 15;
        position.their_hand_ = key >> 52 & 15;
        position.side_ =
            position.our_hand_ == position.their_hand_ && without_side(key) == key ? Side::white : Side::black;
        return position;
    }

    constexpr bool operator==(const Position&) const = default;

private:
    Bitboard ours_ = 0;
    Bitboard theirs_ = 0;
    std::uint8_t our_hand_ = stones_of(Variant::nine);
    std::uint8_t their_hand_ = stones_of(Variant::nine);
    Side side_ = Side::white;
};

[[nodiscard]] constexpr Position start_of(Variant variant) {
    return {0, 0, stones_of(variant), stones_of(variant), Side::white};
}

[[nodiscard]] constexpr int stones_placed(const Position& position, Variant variant) {
    return 2 * stones_of(variant) - position.hands();
}

}  // namespace merel
