#include "tools/match/standings.hpp"

#include "engine/platform/scramble.hpp"

namespace merel::match {

std::int64_t Standing::count(int half_points, std::string_view termination) const {
    const auto found = terminations[half_points].find(termination);
    return found == terminations[half_points].end() ? 0 : found->second;
}

Standing& Standings::enter(const std::string& name) {
    const auto [place, is_new] = places_.try_emplace(name, players_.size());
    if (is_new) players_.push_back({.name = name});
    return players_[place->second];
}

bool Standings::add_to_sample(Unit unit, std::initializer_list<GameResult> games) {
    Sample& sample = samples_[static_cast<std::size_t>(unit)];
    ++sample.all;
    // A sum, as the games of a pair end in either order.
    std::uint64_t sum = 0;
    for (const GameResult& game : games) {
        if (game.course == 0) return false;
        const std::size_t players = std::hash<std::string>{}(game.white + '\n' + game.black);
        sum += platform::scramble(game.course + players + game.white_half_points);
    }
    const bool is_repeat = !sample.seen.insert(sum).second;
    if (is_repeat) ++sample.repeats;
    return is_repeat;
}

void Standings::add(const GameResult& result) {
    const bool is_repeat = add_to_sample(Unit::game, {result});
    for (const std::size_t side : {0U, 1U}) {
        Standing& player = enter(side == 0 ? result.white : result.black);
        const int half_points = result.half_points_of(player.name);
        for (Tally* const tally : {&player.tally, &player.by_side[side]}) {
            ++tally->games[half_points];
            if (is_repeat) ++tally->repeats[half_points];
        }
        ++player.terminations[half_points][result.termination];
    }
}

bool Standings::pair_up(const GameResult& result, const std::string& key) {
    const auto [first, second] = std::minmax(result.white, result.black);
    const auto [earlier, is_first_game] = unpaired_.try_emplace({first, second, key}, result);
    if (is_first_game) return false;
    add_pair(earlier->second, result);
    unpaired_.erase(earlier);
    return true;
}

void Standings::add_pair(const GameResult& one, const GameResult& other) {
    if (add_to_sample(Unit::pair, {one, other})) return;
    for (const std::string& name : {one.white, one.black}) {
        Tally& tally = enter(name).tally;
        const int both = one.half_points_of(name) + other.half_points_of(name);
        ++tally.pairs[both];
        if (both == 2 && one.white_half_points != 1) ++tally.split_pairs;
    }
}

}  // namespace merel::match
