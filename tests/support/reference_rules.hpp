#pragma once

#include <algorithm>
#include <array>
#include <string_view>
#include <vector>

#include "protocol/notation/notation.hpp"

// The rules written plainly from the lines, sharing no bit trick with the engine, to check it against.
namespace merel::test::reference {

using Line = std::array<Point, 3>;

inline const std::vector<Line>& lines(Variant variant) {
    const auto parse = [](std::string_view names) {
        std::vector<Line> parsed;
        for (const std::string_view text : split_words(names)) {
            const auto point = [&](int i) { return parse_point(text.substr(2 * i, 2)).value(); };
            parsed.push_back({point(0), point(1), point(2)});
        }
        return parsed;
    };
    static const std::string straight =
        "a7d7g7 b6d6f6 c5d5e5 a4b4c4 e4f4g4 c3d3e3 b2d2f2 a1d1g1 a7a4a1 b6b4b2 c5c4c3 d7d6d5 d3d2d1 e5e4e3 f6f4f2 "
        "g7g4g1";
    static const std::array boards{parse(straight), parse(straight + " a7b6c5 g7f6e5 g1f2e3 a1b2c3")};
    return boards[variant == Variant::twelve || variant == Variant::morabaraba ? 1 : 0];
}

inline bool has(const std::vector<Point>& points, Point point) {
    return std::find(points.begin(), points.end(), point) != points.end();
}

inline std::vector<Point> listed(Bitboard stones) {
    std::vector<Point> points;
    for (int i = 0; i < point_count; ++i) {
        if ((stones >> i & 1) != 0) points.push_back(point_at(i));
    }
    return points;
}

inline std::ptrdiff_t lines_through(const std::vector<Point>& stones, Point point, Variant variant) {
    return std::ranges::count_if(lines(variant), [&](const Line& line) {
        return (line[0] == point || line[1] == point || line[2] == point) && has(stones, line[0]) &&
               has(stones, line[1]) && has(stones, line[2]);
    });
}

inline std::vector<Point> victims_among(const std::vector<Point>& stones, const Rules& rules) {
    std::vector<Point> loose;
    std::ranges::copy_if(stones, std::back_inserter(loose),
                         [&](Point point) { return lines_through(stones, point, rules.variant) == 0; });
    const bool takes_any = rules.take_from_mills == TakeFromMills::always ||
                           (rules.take_from_mills == TakeFromMills::last && loose.empty());
    return takes_any ? stones : loose;
}

inline bool touch(Point a, Point b, Variant variant) {
    return std::ranges::any_of(lines(variant), [&](const Line& line) {
        return (line[1] == a && (line[0] == b || line[2] == b)) || (line[1] == b && (line[0] == a || line[2] == a));
    });
}

// Every way to end a step that closes so many lines. Two captures come in each order that is legal.
inline void add_captures(Move step, std::ptrdiff_t closed, const Position& position, const Rules& rules,
                         std::vector<Move>& moves) {
    const auto theirs = listed(position.theirs());
    const auto firsts = closed > 0 ? victims_among(theirs, rules) : std::vector<Point>{};
    if (firsts.empty()) moves.push_back(step);
    for (const Point first : firsts) {
        auto left = theirs;
        std::erase(left, first);
        const bool goes_on = rules.double_mill_takes_two && closed > 1 && left.size() + position.their_hand() >= 3;
        const auto seconds = goes_on ? victims_among(left, rules) : std::vector<Point>{};
        if (seconds.empty()) moves.push_back({step.from, step.to, first});
        for (const Point second : seconds) moves.push_back({step.from, step.to, first, second});
    }
}

// It reads no ban from the position: `last` is the mover's own last turn.
inline std::vector<Move> legal_moves(const Position& position, const Rules& rules, Move last = {}) {
    const Variant variant = rules.variant;
    const auto ours = listed(position.ours());
    const auto theirs = listed(position.theirs());
    const int hand = position.our_hand();
    if (ours.size() + hand < 3) return {};

    std::vector<Move> moves;
    std::vector<Point> origins = hand == 0 || variant == Variant::lasker ? ours : std::vector<Point>{};
    if (hand > 0) origins.push_back(Point::none);
    const bool flies = rules.flying && hand == 0 && ours.size() == 3;
    for (const Point from : origins) {
        for (const Point to : listed(all_points)) {
            if (has(ours, to) || has(theirs, to)) continue;
            if (from != Point::none && !flies && !touch(from, to, variant)) continue;
            auto moved = ours;
            std::erase(moved, from);
            moved.push_back(to);
            const std::ptrdiff_t closed = lines_through(moved, to, variant);
            const bool runs_back = last.is_capture() && from == last.to && to == last.from && closed > 0 &&
                                   lines_through(ours, from, variant) > 0;
            if (variant != Variant::morabaraba || !runs_back) add_captures({from, to}, closed, position, rules, moves);
        }
    }
    return moves;
}

}  // namespace merel::test::reference
