#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tools/match/statistics.hpp"

namespace merel::match {

// All that the statistics need of a game.
struct GameResult {
    std::string white;
    std::string black;
    int white_half_points = 0;
    std::string round;        // games of the same two players with the same text here are a pair
    std::string termination;  // as in PGN
};

struct Standing {
    std::string name;
    Tally tally;  // against everyone
    // Games that it lost by its own fault.
    std::int64_t timeouts = 0;
    std::int64_t crashes = 0;  // hangs and floods too
    std::int64_t illegal_turns = 0;
};

// Holds only sums, and the games that still wait for the other of their pair.
class Standings {
public:
    explicit Standings(bool pairs_games) : pairs_games_(pairs_games) {}

    // Players are listed in the order in which they were entered, or first played.
    std::size_t enter(const std::string& name);
    // True if the game completes a pair.
    bool add(const GameResult& result);

    [[nodiscard]] const std::vector<Standing>& players() const { return players_; }
    [[nodiscard]] std::int64_t games() const { return games_; }
    [[nodiscard]] std::int64_t pairs() const { return pairs_; }

private:
    bool pairs_games_;
    std::vector<Standing> players_;
    std::map<std::string, int> unpaired_;  // the half points of whichever player is listed first
    std::int64_t games_ = 0;
    std::int64_t pairs_ = 0;
};

}  // namespace merel::match
