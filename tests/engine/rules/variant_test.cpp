#include <gtest/gtest.h>

#include "engine/rules/legality.hpp"
#include "tests/support/fixtures.hpp"

namespace merel::test {

TEST(Variant, EachGameStartsWithItsOwnHands) {
    EXPECT_EQ(Game{}.position().our_hand(), 9);
    EXPECT_EQ(Game{lasker_rules}.position().their_hand(), 10);
    EXPECT_EQ(Game{twelve_rules}.position().hands(), 24);
    EXPECT_TRUE(Game{twelve_rules}.has_usual_start());
}

TEST(Variant, LaskerPositionsRepeatWithStonesInHand) {
    const std::string there_and_back = " a7-d7 g1-d1 d7-a7 d1-g1";
    EXPECT_EQ(game_from("", "a7 g1" + there_and_back, lasker_rules).outcome(), std::nullopt);
    EXPECT_EQ(game_from("", "a7 g1" + there_and_back + there_and_back, lasker_rules).outcome(),
              Outcome{Ending::repetition});
}

TEST(Variant, ALaskerPlayerFliesOnlyWithAnEmptyHand) {
    const Move leap = *parse_move("a7-d1");
    const auto fault = [&](std::string_view text) {
        return find_fault(game_from(text, "", lasker_rules).position(), lasker_rules, leap);
    };
    EXPECT_EQ(fault("W.W...../B.B.B.../........ w 1 0 0"), MoveFault::not_adjacent);
    EXPECT_EQ(fault("W.W.W.../B.B.B.../........ w 1 0 0"), MoveFault::not_adjacent);
    EXPECT_EQ(fault("W.W.W.../B.B.B.../........ w 0 4 0"), std::nullopt);
}

TEST(Variant, ADiagonalIsAMillAndAPathForTwelveMenAlone) {
    const std::string turns = "a7 d6 b6 d5";
    EXPECT_EQ(find_fault(game_from("", turns, twelve_rules).position(), twelve_rules, *parse_move("c5")),
              MoveFault::must_capture);
    EXPECT_EQ(find_fault(game_from("", turns).position(), {}, *parse_move("c5")), std::nullopt);
    const Position ending = game_from("W.W.W.W./.B.B.B.B/........ w 0 0 0").position();
    EXPECT_EQ(find_fault(ending, twelve_rules, *parse_move("a7-b6")), std::nullopt);
    EXPECT_EQ(find_fault(ending, lasker_rules, *parse_move("a7-b6")), MoveFault::not_adjacent);
}

TEST(Variant, AFullBoardIsALossForWhiteOrElseADraw) {
    EXPECT_EQ(game_from(all_but_full, "c4", twelve_rules).outcome(), (Outcome{Ending::blocked, Side::black}));
    const Game drawn = game_from(all_but_full, "c4", drawing_twelve_rules);
    EXPECT_EQ(drawn.outcome(), Outcome{Ending::full_board});
    EXPECT_FALSE(has_lost(drawn.position(), drawn.rules()));
}

}  // namespace merel::test
