#include "tools/match/statistics/standings.hpp"

#include <algorithm>

namespace merel::match {

std::int64_t Standing::count(int half_points, Termination termination) const {
    const auto found = terminations[half_points].find(termination);
    return found == terminations[half_points].end() ? 0 : found->second;
}

std::size_t Standings::enter(const std::string& name) {
    for (std::size_t i = 0; i < players_.size(); ++i) {
        if (players_[i].name == name) return i;
    }
    players_.push_back({.name = name});
    return players_.size() - 1;
}

void Standings::reorder(const std::vector<std::string>& names) {
    for (std::size_t place = 0; place < names.size(); ++place) {
        const std::size_t now = enter(names[place]);
        if (now != place) std::swap(players_[place], players_[now]);
    }
}

void Standings::add(const GameResult& result) {
    const std::array seats{enter(result.white), enter(result.black)};
    for (std::size_t side = 0; side < seats.size(); ++side) {
        const int half_points = side == 0 ? result.white_half_points : 2 - result.white_half_points;
        Standing& player = players_[seats[side]];
        ++player.tally.games[half_points];
        ++player.by_side[side].games[half_points];
        ++player.terminations[half_points][result.termination];
    }
    ++games_;
}

bool Standings::pair_up(const GameResult& result, const std::string& key) {
    const auto [first, second] = std::minmax(result.white, result.black);
    const int half_points = first == result.white ? result.white_half_points : 2 - result.white_half_points;
    const auto [earlier, is_first_game] = unpaired_.try_emplace({first, second, key}, half_points);
    if (is_first_game) return false;
    add_pair(first, second, earlier->second, half_points);
    unpaired_.erase(earlier);
    return true;
}

void Standings::add_pair(const std::string& first, const std::string& second, int one_game, int other_game) {
    const int both = one_game + other_game;
    for (const bool is_first : {true, false}) {
        Tally& tally = players_[enter(is_first ? first : second)].tally;
        ++tally.pairs[is_first ? both : 4 - both];
        if (both == 2 && one_game != 1) ++tally.split_pairs;
    }
    ++pairs_;
}

}  // namespace merel::match
