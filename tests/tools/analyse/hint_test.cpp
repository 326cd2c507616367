#include "engine/analysis/hint.hpp"

#include <gtest/gtest.h>

#include "engine/analysis/table_puzzles.hpp"
#include "protocol/explain/advice.hpp"
#include "tests/tools/analyse/reviews.hpp"

namespace merel::analyse {
namespace {

class Coaching : public testing::Test {
protected:
    tables::TablebaseCache no_tables{{}};
    SearchControl control;
    Analyser analyser{{.depth = 4}, 1, no_tables, &control};
};

TEST_F(Coaching, AHintSaysWhatTheTurnDoes) {
    const Hint block = find_hint(analyser, test::game_from(blunder_setup));
    EXPECT_EQ(to_text(block.move.to), "g7");
    EXPECT_TRUE(hint_reason(block, {}).starts_with("That stops a mill.")) << hint_reason(block, {});
    EXPECT_EQ(hint_reason(find_hint(analyser, test::game_from(blunder_setup, "b2-d2")), {}), "That wins the game.");

    const Hint fork = find_hint(analyser, test::game_from("..BW..W./...BWWW./.....B.. w 0 0 0"));
    EXPECT_TRUE(hint_reason(fork, play_colours).starts_with("With best play Blue threatens two mills at once"));
}

TEST_F(Coaching, AfterAMillOnlyTheCaptureIsSought) {
    const Game game = test::game_from("", "d6 a1 f6 g1");
    const Hint hint = find_hint(analyser, game, *parse_move("b6"));
    EXPECT_EQ(to_text(hint.move.to), "b6");
    EXPECT_TRUE(hint.move.is_capture());
    EXPECT_EQ(hint.purpose, Hint::Purpose::stops_mill);
}

TEST_F(Coaching, AReviewAndASearchForPuzzlesCanBeStopped) {
    std::mt19937_64 random{1};
    int turns = 0;
    analyser.analyse_turns(test::random_game(random, 30), false, {},
                           [&](const Finding&) { control.stop = ++turns == 3; });
    EXPECT_EQ(turns, 3);

    control.stop = false;
    const auto stop = [&](const Puzzle&) { control.stop = true; };
    EXPECT_EQ(puzzles_from_tables({.most_stones = 6}, {}, no_tables, stop, &control).size(), 1U);
}

TEST_F(Coaching, AStopEndsASearchWithoutALimit) {
    Analyser endless{{}, 1, no_tables, &control};
    control.checkpoint = [&] { control.stop = true; };
    const Game game = test::game_from("", "d6 a1 f4 g1", test::lasker_rules);
    endless.analyse_turns(game, false, {}, [](const Finding&) { ADD_FAILURE() << "a stopped finding was handed on"; });
    EXPECT_TRUE(endless.is_stopped());
}

}  // namespace
}  // namespace merel::analyse
