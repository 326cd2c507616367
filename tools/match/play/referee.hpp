#pragma once

#include <array>
#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "protocol/client/spelling.hpp"
#include "protocol/record/record.hpp"
#include "tools/match/settings/config.hpp"
#include "tools/match/settings/identity.hpp"

namespace merel::match {

// Ends games early on the engines' own scores.
class Adjudicator {
public:
    struct Ruling {
        std::optional<Side> winner;  // none for a draw
    };

    explicit Adjudicator(const Adjudication& settings) : settings_(settings) {}

    // Call after every turn that an engine has played.
    [[nodiscard]] std::optional<Ruling> judge(const Game& game, const std::optional<client::ReportedScore>& score);

private:
    Adjudication settings_;
    int plies_ = 0;
    // Turns in a row with such a score.
    int level_ = 0;
    std::array<int, 2> losing_{};
    std::array<int, 2> winning_{};
};

// Gives, for each pattern, the last of the lines that it is found in, if any.
using LineMatcher = std::function<std::vector<std::string>(const std::vector<std::string>& lines)>;

// Only so much of a line is looked at, since std::regex needs stack for every character.
inline constexpr std::size_t max_matched_bytes = 1000;

// Empty for no patterns. Throws UsageError for one that is no regular expression.
[[nodiscard]] LineMatcher make_line_matcher(const std::vector<std::string>& patterns);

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
    std::string reason;                      // as in "White loses on time (3ms overrun)"
    std::string termination;                 // PGN's word for it
    std::array<std::string, 2> illegal_pvs;  // the first of each side; empty for none
    std::string clues;                       // to the loser's fault, as Fault::clues() has them
    std::chrono::system_clock::time_point start;
    std::chrono::system_clock::time_point end;
};

// What all referees of a match share. It must outlive them.
struct MatchContext {
    const Config& config;
    const client::Interruption& interruption;
    std::function<client::Tap(const Player&)> make_tap;  // may be empty
    LineMatcher match_lines;                             // may be empty
    std::vector<EngineId> engines;                       // as they first started; empty until then
};

// Plays one game at a time, with a process of its own for each player. Use it on one thread only.
class Referee {
public:
    explicit Referee(const MatchContext& context) : context_(context), engines_(context.config.players.size()) {}

    // Starts it if it is not running. Throws client::Fault, or std::runtime_error if its build has changed.
    client::Client& engine(int player);
    // An engine at fault loses and is ended. Throws client::Interrupted, and then there is no result.
    [[nodiscard]] PlayedGame play(const Fixture& fixture, const Game& opening);
    // Asks the engines to quit. Otherwise they are killed with the referee.
    void dismiss_engines();

private:
    [[nodiscard]] client::Tap make_tap(const Player& player);
    [[nodiscard]] PlayedTurn ask(int player, PlayedGame& played, const Clocks& clocks);
    void rest(int player);
    void prepare(int player, Side side, const Fixture& fixture);
    void dismiss(int player);

    const MatchContext& context_;
    std::vector<std::string> heard_;  // in this turn, if there are patterns to match
    std::vector<std::unique_ptr<client::Client>> engines_;
};

// A match's game as it goes into the PGN file.
[[nodiscard]] Record to_record(const PlayedGame& played, const Config& config, const Identity& run);

// As in "01:02:03".
[[nodiscard]] std::string duration_text(std::chrono::nanoseconds duration);

}  // namespace merel::match
