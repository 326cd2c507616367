#include "tools/match/standings.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace merel::match {

std::size_t Standings::enter(const std::string& name) {
    for (std::size_t i = 0; i < players_.size(); ++i) {
        if (players_[i].name == name) return i;
    }
    players_.push_back({.name = name});
    return players_.size() - 1;
}

bool Standings::add(const GameResult& result) {
    const std::size_t white = enter(result.white);
    const std::size_t black = enter(result.black);
    const std::size_t first = std::min(white, black);
    const std::size_t second = std::max(white, black);
    const int half_points = first == white ? result.white_half_points : 2 - result.white_half_points;
    ++games_;
    ++players_[first].tally.games[half_points];
    ++players_[second].tally.games[2 - half_points];
    if (half_points != 1) {
        Standing& loser = players_[half_points == 0 ? first : second];
        if (result.termination == "time forfeit") ++loser.timeouts;
        if (result.termination == "abandoned") ++loser.crashes;
        if (result.termination == "illegal move") ++loser.illegal_turns;
    }

    if (!pairs_games_ || result.round.empty()) return false;
    const auto [earlier, is_first_game] =
        unpaired_.try_emplace(fmt::format("{} {} {}", first, second, result.round), half_points);
    if (is_first_game) return false;
    const int both = half_points + earlier->second;
    unpaired_.erase(earlier);
    ++pairs_;
    ++players_[first].tally.pairs[both];
    ++players_[second].tally.pairs[4 - both];
    if (both == 2 && half_points != 1) {
        ++players_[first].tally.split_pairs;
        ++players_[second].tally.split_pairs;
    }
    return true;
}

}  // namespace merel::match
