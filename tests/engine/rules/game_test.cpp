#include "engine/rules/game.hpp"

#include <gtest/gtest.h>

#include <set>

#include "tests/support/fixtures.hpp"

namespace merel::test {

TEST(Game, AgreesWithEveryRulesCase) {
    for (const auto& row : read_table("rules.tsv")) {
        SCOPED_TRACE(row[0] + ": " + row[6]);
        const Game game = game_from(row[2], row[3], {.flying = row[1] == "on"});
        EXPECT_EQ(result_text(game.outcome()), row[4]);
        std::multiset<std::string> legal;
        for (const Move move : game.legal_moves()) legal.insert(to_text(move));
        const auto expected = split_words(row[5]);
        EXPECT_EQ(legal, std::multiset<std::string>(expected.begin(), expected.end()));
    }
}

TEST(Game, AMillThatTakesNothingStillResetsTheClock) {
    EXPECT_EQ(game_from("......../WW....../........ w 5 5 7", "f6").clock(), 0);
}

TEST(Game, UncountedPlacementsResetTheClock) {
    const Game game = game_from("W...B.../.W.B.BW./B...W... b 0 1 30", "c4 a7-d7", {.count_placements = false});
    EXPECT_EQ(game.clock(), 1);
}

TEST(Game, ALimitOfZeroNeverDraws) {
    EXPECT_FALSE(game_from("W...B.../.W.B.BW./B...W... w 0 0 900", "", {.no_mill_limit = 0}).outcome());
}

TEST(Game, UndoRestoresThePositionAndTheClock) {
    Game game = game_from("", "b6 a1 d6 g7 f6xa1");
    ASSERT_TRUE(game.undo());
    EXPECT_EQ(game.current(), game_from("", "b6 a1 d6 g7").current());
    EXPECT_FALSE(Game{}.undo());
}

}  // namespace merel::test
