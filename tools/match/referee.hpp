#pragma once

#include <array>
#include <atomic>
#include <chrono>
#include <memory>
#include <optional>
#include <regex>
#include <string>
#include <vector>

#include "protocol/record/record.hpp"
#include "tools/match/identity.hpp"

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

struct PlayedGame {
    Record record;       // as it goes into the PGN file
    std::string reason;  // as in "White loses on time (3ms overrun)"
};

// What all referees of a match share. It must outlive them.
struct MatchContext {
    const Config& config;
    Console& console;
    const client::Interruption& interruption;
    Identity run;  // empty until all engines have started once
    TimePoint start = TimePoint::clock::now();
    std::atomic<int> engines_started{0};
    std::vector<std::atomic<bool>> warned_of_pv = std::vector<std::atomic<bool>>(config.players.size());
};

// Plays one game at a time, with a process of its own for each player. Use it on one thread only.
class Referee {
public:
    // Throws UsageError for a match_line that is no regular expression.
    explicit Referee(MatchContext& context);

    // Starts it if it is not running. Throws client::Fault, or std::runtime_error if its build has changed.
    client::Client& engine(int player);
    // An engine at fault loses and is ended. Throws client::Interrupted, and then there is no result.
    [[nodiscard]] PlayedGame play(const Fixture& fixture, const Game& opening);
    // Asks the engines to quit. Otherwise they are killed with the referee.
    void dismiss_engines();

private:
    [[nodiscard]] bool has_details() const { return !config_.pgn.file.empty() && !config_.pgn_style.minimal; }
    [[nodiscard]] client::Tap make_tap(const Player& player);
    [[nodiscard]] std::string comment_on(const client::Answer& answer, client::Microseconds time_left) const;
    void warn_of_pv(const Fixture& fixture, const Game& game, const client::SearchInfo& info);
    void play_turns(const Fixture& fixture, PlayedGame& played);
    void release(int player, bool quits);

    MatchContext& context_;
    const Config& config_;
    std::vector<std::regex> patterns_;
    std::vector<std::string> heard_;  // in this turn, if there are patterns to match
    std::vector<std::unique_ptr<client::Client>> engines_;
};

// As in "01:02:03".
[[nodiscard]] std::string duration_text(std::chrono::nanoseconds duration);

}  // namespace merel::match
