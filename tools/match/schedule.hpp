#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "tools/cli/common_flags.hpp"

namespace merel::match {

struct Format {
    std::int64_t rounds = 2;
    int games = 2;  // of each two players in a round, all from one opening
    bool gauntlet = false;
    int seeds = 1;  // in a gauntlet, only these first players meet everyone
    bool swaps = true;
    bool reversed = false;
    int rounds_per_opening = 1;
    bool shares_openings = false;  // all meetings of a round have the same one
};

struct Fixture {
    std::int64_t number = 0;     // from 1
    std::int64_t encounter = 0;  // from 0; its games have the same players and opening
    std::int64_t round = 0;      // from 1
    int white = 0;
    int black = 0;
    std::int64_t opening = 0;  // from 0

    [[nodiscard]] int player(Side side) const { return side == Side::white ? white : black; }
    // A pair of games is never split.
    [[nodiscard]] bool belongs_to(const Shard& shard) const { return encounter % shard.count == shard.number - 1; }
};

// Every game follows from its number alone, and more rounds only add games at the end.
class Schedule {
public:
    Schedule(const Format& format, int players);

    [[nodiscard]] std::int64_t size() const;
    [[nodiscard]] Fixture fixture(std::int64_t number) const;

private:
    Format format_;
    std::vector<std::pair<int, int>> meetings_;  // of one round
};

}  // namespace merel::match
