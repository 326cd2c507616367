#include "tools/match/schedule.hpp"

#include <algorithm>

namespace merel::match {

Schedule::Schedule(const Format& format, int players) : format_(format) {
    const int hosts = format.gauntlet ? std::min(format.seeds, players) : players;
    for (int first = 0; first < hosts; ++first) {
        for (int second = first + 1; second < players; ++second) meetings_.emplace_back(first, second);
    }
}

std::int64_t Schedule::size() const { return format_.rounds * std::ssize(meetings_) * format_.games; }

Fixture Schedule::fixture(std::int64_t number) const {
    const std::int64_t meetings = std::ssize(meetings_);
    const std::int64_t encounter = (number - 1) / format_.games;
    const std::int64_t round = encounter / meetings + 1;
    auto [white, black] = meetings_[encounter % meetings];
    // With one game to an encounter, colours change from round to round.
    const bool is_return_game = (format_.games == 1 ? round : number) % 2 == 0;
    if ((format_.swaps && is_return_game) != format_.reversed) std::swap(white, black);
    const std::int64_t stretch = (round - 1) / format_.rounds_per_opening;
    const std::int64_t opening = format_.shares_openings ? stretch : stretch * meetings + encounter % meetings;
    return {number, encounter, round, white, black, opening};
}

}  // namespace merel::match
