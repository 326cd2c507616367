#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <map>
#include <string>
#include <unordered_set>
#include <vector>

#include "tools/match/statistics/rating.hpp"

namespace merel::match {

// How a game came to its end. A flood counts as a disconnection.
enum class Termination : std::uint8_t {
    two_stones,
    blocked,
    repetition,
    no_mill,
    adjudication,
    time_forfeit,
    illegal_turn,
    disconnection,
    stall,
    other
};

// All that the statistics need of a game.
struct GameResult {
    std::string white;
    std::string black;
    int white_half_points = 0;
    Termination termination = Termination::other;
    std::uint64_t course = 0;  // a hash of its positions, which mirror images share; 0 if they are not known

    [[nodiscard]] int half_points_of(const std::string& name) const {
        return name == white ? white_half_points : 2 - white_half_points;
    }
};

struct Standing {
    std::string name;
    Tally tally;                                                      // against everyone
    std::array<Tally, 2> by_side;                                     // single games as White, and as Black
    std::array<std::map<Termination, std::int64_t>, 3> terminations;  // of its losses, draws and wins

    [[nodiscard]] std::int64_t count(int half_points, Termination termination) const;
};

// A game or a pair repeats another if it has the same players, colours, course and result.
class Standings {
public:
    // Players are listed in the order in which they were entered, or first played.
    Standing& enter(const std::string& name);
    // Takes the names of all players.
    void reorder(const std::vector<std::string>& names);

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
