#pragma once

#include <array>
#include <optional>

#include "protocol/client/spelling.hpp"

namespace merel::match {

// Counts are in moves: a turn by each player.
struct Adjudication {
    struct Draw {
        int from_move = 0;
        int moves = 1;  // with 0 the scores do not matter
        int score = 0;
    };
    struct Resign {
        int moves = 1;
        int score = 0;
        bool two_sided = false;  // the winner's scores must agree
    };
    std::optional<Draw> draw;
    std::optional<Resign> resign;
    int max_moves = 0;  // after the opening; 0 for no limit
};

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

}  // namespace merel::match
