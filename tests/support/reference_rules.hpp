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
    return boards[variant == Variant::twelve ? 1 : 0];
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

inline bool in_a_line(const std::vector<Point>& stones, Point point, Variant variant) {
    return std::ranges::any_of(lines(variant), [&](const Line& line) {
        return (line[0] == point || line[1] == point || line[2] == point) && has(stones, line[0]) &&
               has(stones, line[1]) && has(stones, line[2]);
    });
}

inline bool touch(Point a, Point b, Variant variant) {
    return std::ranges::any_of(lines(variant), [&](const Line& line) {
        return (line[1] == a && (line[0] == b || line[2] == b)) || (line[1] == b && (line[0] == a || line[2] == a));
    });
}

inline std::vector<Move> legal_moves(const Position& position, bool flying, Variant variant = Variant::nine) {
    const auto ours = listed(position.stones(position.side()));
    const auto theirs = listed(position.stones(other(position.side())));
    const int hand = position.hand(position.side());
    if (ours.size() + hand < 3) return {};

    std::vector<Point> victims;
    std::copy_if(theirs.begin(), theirs.end(), std::back_inserter(victims),
                 [&](Point p) { return !in_a_line(theirs, p, variant); });
    if (victims.empty()) victims = theirs;

    std::vector<Move> moves;
    std::vector<Point> origins = hand == 0 || variant == Variant::lasker ? ours : std::vector<Point>{};
    if (hand > 0) origins.push_back(Point::none);
    const bool flies = flying && hand == 0 && ours.size() == 3;
    for (const Point from : origins) {
        for (const Point to : listed(all_points)) {
            if (has(ours, to) || has(theirs, to)) continue;
            if (from != Point::none && !flies && !touch(from, to, variant)) continue;
            auto moved = ours;
            std::erase(moved, from);
            moved.push_back(to);
            const bool takes = in_a_line(moved, to, variant) && !victims.empty();
            for (const Point victim : takes ? victims : std::vector{Point::none}) moves.push_back({from, to, victim});
        }
    }
    return moves;
}

}  // namespace merel::test::reference
