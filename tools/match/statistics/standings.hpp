#pragma once

#include <array>
#include <map>
#include <string>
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
};

struct Standing {
    std::string name;
    Tally tally;                                                      // against everyone
    std::array<Tally, 2> by_side;                                     // single games as White, and as Black
    std::array<std::map<Termination, std::int64_t>, 3> terminations;  // of its losses, draws and wins

    [[nodiscard]] std::int64_t count(int half_points, Termination termination) const;
};

// Holds only sums, and the games that still wait for the other of their pair.
class Standings {
public:
    // Players are listed in the order in which they were entered, or first played.
    std::size_t enter(const std::string& name);
    // The names come first, in that order.
    void reorder(const std::vector<std::string>& names);

    void add(const GameResult& result);
    // Two games of the same players with the same key are a pair. True if this one, added before, completes it.
    bool pair_up(const GameResult& result, const std::string& key);
    // Of two games that were added before, with the first player's half points in each.
    void add_pair(const std::string& first, const std::string& second, int one_game, int other_game);

    [[nodiscard]] const std::vector<Standing>& players() const { return players_; }
    [[nodiscard]] std::int64_t games() const { return games_; }
    [[nodiscard]] std::int64_t pairs() const { return pairs_; }

private:
    std::vector<Standing> players_;
    std::map<std::array<std::string, 3>, int> unpaired_;  // by both names and the key: the half points of the first
    std::int64_t games_ = 0;
    std::int64_t pairs_ = 0;
};

}  // namespace merel::match
