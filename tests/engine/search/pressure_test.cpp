#include "engine/search/pressure.hpp"

#include <gtest/gtest.h>

#include "tests/support/fixtures.hpp"

namespace merel::test {

TEST(Pressure, OnlyTheSideThatIsAheadShunsARepetition) {
    Game game{{}, *parse_setup("WW..W.W./.W.B.W.B/B..W.B.B w 0 0 0")};
    const auto turn = [](const char* text) { return *parse_move(text); };
    EXPECT_GE(pressure_of(game, turn("a1-a4"), Evaluator{}), 0);
    for (const char* text : {"a1-a4", "c5-d5", "a4-a1", "d5-c5"}) game.play(turn(text));
    EXPECT_LT(pressure_of(game, turn("a1-a4"), Evaluator{}), 0);
    game.play(turn("a1-a4"));
    EXPECT_GE(pressure_of(game, turn("c5-d5"), Evaluator{}), 0);
}

TEST(Pressure, FavoursSomeTurnsAndStaysSmall) {
    std::mt19937_64 random{3};
    Score greatest = 0;
    for (int plies = 2; plies < 40; ++plies) {
        const Game game = random_game(random, plies);
        for (const Move move : game.legal_moves()) {
            const Score pressure = pressure_of(game, move, Evaluator{});
            ASSERT_LE(std::abs(pressure), most_pressure);
            greatest = std::max(greatest, pressure);
        }
    }
    EXPECT_GT(greatest, most_pressure / 2);
}

}  // namespace merel::test
