#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "tools/match/adjudicator.hpp"
#include "tools/match/line_matcher.hpp"
#include "tools/match/player.hpp"
#include "tools/match/schedule.hpp"

namespace merel::match {

struct PlayedTurn {
    client::Answer answer;
    client::Microseconds time_left{0};
    std::vector<std::string> matched_lines;
};

struct PlayedGame {
    Fixture fixture;
    Game game;                      // the opening, then `turns`
    std::vector<PlayedTurn> turns;  // those that the engines chose
    std::optional<Side> winner;
    std::string reason;       // as in "White loses on time (3ms overrun)"
    std::string termination;  // PGN's word for it
    std::array<std::string, 2> engine_names;
    std::array<std::string, 2> illegal_pvs;  // the first of each side; empty for none
    std::string clues;                       // to the loser's fault, as Fault::clues() has them
    std::chrono::system_clock::time_point start;
    std::chrono::system_clock::time_point end;
};

// What a referee needs of the match. It must outlive the referee.
struct Venue {
    const std::vector<Player>& players;
    Rules rules;
    Adjudication adjudication;
    std::uint64_t seed = 0;
    client::Patience patience;
    const client::Interruption& interruption;
    std::function<client::Tap(const Player&)> make_tap;  // may be empty
    LineMatcher match_lines;                             // may be empty
};

// Plays one game at a time, with a process of its own for each player. Use it on one thread only.
class Referee {
public:
    explicit Referee(const Venue& venue) : venue_(venue), engines_(venue.players.size()) {}

    // Starts it if it is not running. Throws client::Fault.
    client::Client& engine(int player);
    // An engine at fault loses and is ended. Throws client::Interrupted, and then there is no result.
    [[nodiscard]] PlayedGame play(const Fixture& fixture, const Game& opening);
    // Asks the engines to quit. Otherwise they are killed with the referee.
    void dismiss_engines();

private:
    [[nodiscard]] client::Tap make_tap(const Player& player);
    [[nodiscard]] PlayedTurn ask(int player, PlayedGame& played, const Clocks& clocks);
    void rest(int player);
    void prepare(int player, Side side, PlayedGame& played);
    void dismiss(int player);

    const Venue& venue_;
    std::vector<std::string> heard_;  // in this turn, if there are patterns to match
    std::vector<std::unique_ptr<client::Client>> engines_;
};

}  // namespace merel::match
