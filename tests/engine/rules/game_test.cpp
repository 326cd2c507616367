#include "engine/rules/game.hpp"

#include <gtest/gtest.h>

#include <map>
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

TEST(Game, RemembersTheFirstDrawThatItRanPast) {
    Game game = game_from("WW....../BBWWWB../........ w 0 0 49", "f4-g4");
    EXPECT_FALSE(game.passed_draw());
    for (const char* turn : {"b6-c5", "g4-g7xc5"}) game.play(*parse_move(turn));
    EXPECT_EQ(game.outcome(), (Outcome{Ending::two_stones, Side::white}));
    EXPECT_EQ(game.passed_draw(), (Draw{Ending::no_mill, 1}));
    EXPECT_EQ(game.first_outcome(), Outcome{Ending::no_mill});
    ASSERT_TRUE(game.undo() && game.undo());
    EXPECT_FALSE(game.passed_draw());
}

TEST(Game, CountsRepetitionsAsAPlainScanDoes) {
    std::mt19937_64 random{1};
    Game game = game_from("WW.W..../BB.B..../W......B w 0 0 0", "", {.flying = false, .no_mill_limit = 0});
    for (int step = 0; step < 3000; ++step) {
        const MoveList moves = legal_moves(game.position(), game.rules());
        if (moves.empty() || random() % 4 == 0) {
            game.undo();
        } else {
            // Few choices make for many repetitions.
            game.play(moves[moves.size() - 1 - random() % std::min<std::size_t>(moves.size(), 2)]);
        }
        std::map<Key, int> counts;
        for (const merel::Setup& past : game.repeatable()) ++counts[past.position.key()];
        ASSERT_EQ(game.occurrences(game.position()), counts[game.position().key()]);
        ASSERT_EQ(std::ssize(game.repeated()), std::ranges::count_if(counts, [](auto one) { return one.second > 1; }));
    }
    EXPECT_FALSE(game.repeated().empty());
}

}  // namespace merel::test
