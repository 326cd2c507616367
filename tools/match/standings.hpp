#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <initializer_list>
#include <map>
#include <string>
#include <unordered_set>
#include <vector>

#include "tools/match/rating.hpp"

namespace merel::match {

// All that the statistics need of a game.
struct GameResult {
    std::string white;
    std::string black;
    int white_half_points = 0;
    std::string_view termination = "other";  // as -outcomeinterval prints it
    std::uint64_t course = 0;  // a hash of its positions, which mirror images share; 0 if they are not known

    [[nodiscard]] int half_points_of(const std::string& name) const {
        return name == white ? white_half_points : 2 - white_half_points;
    }
};

struct Standing {
    std::string name;
    std::string limits = "-";                                              // on its turns, if they are known
    Tally tally;                                                           // against everyone
    std::array<Tally, 2> by_side;                                          // single games as White, and as Black
    std::array<std::map<std::string_view, std::int64_t>, 3> terminations;  // of its losses, draws and wins

    [[nodiscard]] std::int64_t count(int half_points, std::string_view termination) const;
};

// A game or a pair repeats another if it has the same players, colours, course and result.
class Standings {
public:
    // Players are listed in the order in which they were entered, or first played.
    Standing& enter(const std::string& name);
    // `rank` takes a name.
    void sort_by(const auto& rank) {
        std::ranges::sort(players_, {}, [&](const Standing& player) { return rank(player.name); });
        for (std::size_t place = 0; place < players_.size(); ++place) places_[players_[place].name] = place;
    }

    void add(const GameResult& result);
    // Two games of the same players with the same key are a pair. True if this one, added before, completes it.
    bool pair_up(const GameResult& result, const std::string& key);
    // Of two games that were added before.
    void add_pair(const GameResult& one, const GameResult& other);

    [[nodiscard]] const std::vector<Standing>& players() const { return players_; }
    // Of games or pairs: all, and those of them that repeat an earlier one.
    [[nodiscard]] std::int64_t count(Unit unit) const { return samples_[static_cast<std::size_t>(unit)].all; }
    [[nodiscard]] std::int64_t repeats(Unit unit) const { return samples_[static_cast<std::size_t>(unit)].repeats; }
    [[nodiscard]] std::int64_t games() const { return count(Unit::game); }

private:
    struct Sample {
        std::int64_t all = 0;
        std::int64_t repeats = 0;
        std::unordered_set<std::uint64_t> seen;
    };

    // Counts one game or pair. True if it is a repeat.
    bool add_to_sample(Unit unit, std::initializer_list<GameResult> games);

    std::vector<Standing> players_;
    std::map<std::string, std::size_t> places_;
    std::map<std::array<std::string, 3>, GameResult> unpaired_;  // by both names and the key
    std::array<Sample, 2> samples_;
};

}  // namespace merel::match
