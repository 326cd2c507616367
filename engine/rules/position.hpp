#pragma once

#include <cstdint>

#include "engine/rules/board.hpp"

namespace merel {

using Key = std::uint64_t;

// A whole turn, so sides always alternate. The default value is no turn at all.
struct alignas(4) Move {
    Point from = Point::none;  // none: placed from the hand
    Point to = Point::none;
    Point captured = Point::none;         // none: nothing is taken
    Point second_captured = Point::none;  // after that, where a double mill takes two

    [[nodiscard]] constexpr bool is_none() const { return to == Point::none; }
    [[nodiscard]] constexpr bool is_placement() const { return from == Point::none; }
    [[nodiscard]] constexpr bool is_capture() const { return captured != Point::none; }
    [[nodiscard]] constexpr bool takes_two() const { return second_captured != Point::none; }
    [[nodiscard]] constexpr Bitboard victims() const { return bit(captured) | bit(second_captured); }

    // A front-end builds a turn in parts: the step, and then each capture.
    [[nodiscard]] constexpr Move step() const { return {from, to}; }
    [[nodiscard]] constexpr Move without_second() const { return {from, to, captured}; }
    [[nodiscard]] constexpr Move taking(Point victim) const {
        return is_capture() ? Move{from, to, captured, victim} : Move{from, to, victim};
    }

    // No position from before such a turn can occur again.
    [[nodiscard]] constexpr bool is_irreversible() const { return is_placement() || is_capture(); }
    // Two captures make the same turn in either order.
    constexpr bool operator==(const Move& move) const {
        return to == move.to && from == move.from && victims() == move.victims();
    }
};

// Stones, hands, the player to move and any barred slides. History and the draw counters live in Game.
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

    // The slide that this side may not make on its next turn, in Morabaraba. Mostly none.
    [[nodiscard]] constexpr Move ban(Side side) const { return side == side_ ? our_ban() : their_ban(); }
    [[nodiscard]] constexpr Move our_ban() const { return {our_ban_.from, our_ban_.to}; }
    [[nodiscard]] constexpr Move their_ban() const { return {their_ban_.from, their_ban_.to}; }
    [[nodiscard]] constexpr bool has_bans() const { return !our_ban().is_none() || !their_ban().is_none(); }
    // Each must be none, or such that can_be_barred().
    [[nodiscard]] constexpr Position with_bans(Move ours, Move theirs) const {
        Position position = *this;
        position.our_ban_ = {ours.from, ours.to};
        position.their_ban_ = {theirs.from, theirs.to};
        return position;
    }
    // Any turn ends that ban, so this is what a turn's effects are measured against.
    [[nodiscard]] constexpr Position without_our_ban() const { return with_bans({}, their_ban()); }
    // Whether it takes a stone of this side from a mill to an empty point, where it closes another.
    [[nodiscard]] constexpr bool can_be_barred(Move slide, Side side, Variant variant) const {
        return (in_mills(stones(side), variant) & bit(slide.from)) != 0 &&
               (neighbours(slide.from, variant) & mill_points(stones(side) ^ bit(slide.from), variant) & empty() &
                bit(slide.to)) != 0;
    }

    // True also when the opponent has no stone on the board to lose.
    [[nodiscard]] constexpr bool closes_mill(Move move, Variant variant = Variant::nine) const {
        return (mill_points(ours_ & ~bit(move.from), variant) & bit(move.to)) != 0;
    }

    // The move must be legal here; moves from outside are checked where they are parsed. This leaves no slide barred:
    // after_turn() knows the rules.
    [[nodiscard]] constexpr Position after(Move move) const {
        Position next;
        next.ours_ = theirs_ & ~move.victims();
        next.theirs_ = ours_ ^ bit(move.from) ^ bit(move.to);
        next.our_hand_ = their_hand_;
        next.their_hand_ = static_cast<std::uint8_t>(our_hand_ - (move.is_placement() ? 1 : 0));
        next.side_ = other(side_);
        return next;
    }

    // 24 + 24 board bits, 4 + 4 for the hands, 1 for the side: equal keys mean equal positions, bans aside.
    [[nodiscard]] constexpr Key key() const {
        return Key{ours_} | Key{theirs_} << 24 | Key{our_hand_} << 48 | Key{their_hand_} << 52 |
               static_cast<Key>(side_) << 56;
    }

    // The keys after two turns that use the hand alike differ by as much as these do.
    [[nodiscard]] static constexpr Key key_change(Move move) {
        return Key{bit(move.from) | bit(move.to)} << 24 | move.victims();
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
    // Aligned, so that a position has no padding at its end: copies of 15 bytes overlap, and stall the processor.
    struct alignas(2) Slide {
        Point from = Point::none;
        Point to = Point::none;

        constexpr bool operator==(const Slide&) const = default;
    };

    Bitboard ours_ = 0;
    Bitboard theirs_ = 0;
    std::uint8_t our_hand_ = stones_of(Variant::nine);
    std::uint8_t their_hand_ = stones_of(Variant::nine);
    Side side_ = Side::white;
    Slide our_ban_;
    Slide their_ban_;
};

[[nodiscard]] constexpr Position start_of(Variant variant) {
    return {0, 0, stones_of(variant), stones_of(variant), Side::white};
}

[[nodiscard]] constexpr int stones_placed(const Position& position, Variant variant) {
    return 2 * stones_of(variant) - position.hands();
}

}  // namespace merel
