#pragma once

#include <sstream>

#include "tests/support/fixtures.hpp"
#include "tools/play/front_ends.hpp"

namespace merel::test {

inline constexpr play::Players two_people{std::nullopt};

// A session that is played in lines.
class Evening {
public:
    explicit Evening(const play::Players& players, const Game& game = Game{})
        : controller_({players, game}, {.seed = 1, .move_time = Milliseconds{1}}) {}

    // All that is printed, from the board before these lines on.
    std::string say(const std::string& lines) {
        std::istringstream input{lines};
        std::ostringstream output;
        all_accepted = play_in_lines(controller_, input, output);
        return output.str();
    }
    void pose(std::vector<PuzzleRecord> puzzles) { controller_.start_quiz(play::Quiz{std::move(puzzles)}); }
    [[nodiscard]] std::string score() const { return controller_.quiz().value().score_phrase(); }
    [[nodiscard]] const play::PlaySession& session() const { return controller_.session(); }
    [[nodiscard]] std::string moves() const { return to_text(session().game().moves()); }

    bool all_accepted = true;

private:
    play::Controller controller_;
};

}  // namespace merel::test
