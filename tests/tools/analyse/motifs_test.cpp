#include "engine/analysis/motifs.hpp"

#include <gtest/gtest.h>

#include "protocol/explain/advice.hpp"
#include "tests/tools/analyse/reviews.hpp"

namespace merel::analyse {
namespace {

// What the turns after the first `played` show for the side that then moves.
std::string shown_by(std::string_view position, std::string_view turns, std::size_t played = 0) {
    const Game game = test::game_from(position, turns);
    return motif_text(find_motifs(game, played, game.history()[played].position.side()), {});
}

TEST(Motifs, TwoThreatsCountOnlyIfOneIsCarriedOut) {
    EXPECT_EQ(shown_by("", "d6 a1 f4 e3 f6 b6 f2xa1", 4),
              "White threatens two mills at once with f6, on b6 and f2, and takes a stone with f2xa1");
    EXPECT_EQ(shown_by("", "d6 a1 f4 g1 f6 d1xf6", 4), "");
    EXPECT_EQ(shown_by("", "d6 a1 f4 e3 f6 b6", 4), "");
}

TEST(Motifs, AnExchangeIsNoStoneLost) {
    EXPECT_EQ(shown_by("", "d6 a1 f6 g1 b6xa1", 4), "White takes a stone with b6xa1");
    EXPECT_EQ(shown_by("", "d6 a1 f6 g1 c3 e5 b6xe5 d1xc3", 6), "");
    EXPECT_EQ(shown_by("", "d6 a1 f6 g1 c3 e5 b6xe5", 6), "");  // the line stops before the mill in return
}

TEST(Motifs, ARunningMillMustRunBothWays) {
    const std::string_view position = "WWW.BB../W.W...../..B.B.BB w 0 0 0";
    EXPECT_EQ(shown_by(position, "d7-d6xc3 c4-c5 d6-d7xc5"),
              "White has a running mill between d7 and d6, and takes 2 stones, starting with d7-d6xc3");
    EXPECT_EQ(shown_by(position, "d7-d6xc3 c4-c5 a7-a4"), "White takes a stone with d7-d6xc3");
}

TEST(Motifs, ABlockadeAndTheSqueezeBeforeIt) {
    EXPECT_EQ(shown_by("BWBWB.BW/.....W.W/W....... w 0 0 0", "d2-d1"),
              "White wins by a blockade: after d2-d1, Black cannot move");
    EXPECT_EQ(shown_by("BWBWB.BW/.....W.W/W....... w 0 0 0", "c5-d5 g1-d1 d5-c5"),
              "White leaves Black only one turn after d5-c5");
}

TEST(Motifs, FlyingNeedsTheCaptureAndAFlight) {
    const std::string_view position = "WW.W..../...B..B./B.B...W. w 0 0 0";
    EXPECT_EQ(shown_by(position, "g4-g7xb2 f4-a1", 1), "Black is down to three stones and flies, with f4-a1");
    EXPECT_EQ(shown_by(position, "g4-g7xb2 f4-g4", 1), "");
}

TEST(Motifs, RoomIsNamedOnlyIfItGrowsToTwiceTheOpponents) {
    EXPECT_EQ(shown_by("", "d6 a1 f4 g1"), "White hems Black in: the line ends with 8 ways to slide against 4");
    EXPECT_EQ(shown_by("", "d6 a1 f4 d2"), "");
}

TEST(Motifs, ADrawIsNamedWhereTheLineReachesIt) {
    EXPECT_EQ(shown_by("WW.W..../...B..B./..B...W. w 0 0 49", "c3-c4", 1),
              "Black gets a draw, as too many turns have passed without a mill");
}

TEST(Motifs, EveryClaimHoldsInRandomLines) {
    std::mt19937_64 random{1};
    int claims = 0;
    for (int round = 0; round < 300; ++round) {
        Game game = test::random_game(random, 10 + round % 90);
        const std::size_t start = game.moves().size() - std::min<std::size_t>(game.moves().size(), 10);
        const std::vector<Move> line{game.moves().begin() + static_cast<std::ptrdiff_t>(start), game.moves().end()};
        const Position before = game.history()[start].position;
        const Side gainer = round % 2 == 0 ? Side::white : Side::black;
        const Demonstration shown = find_motifs(game, start, gainer);
        ASSERT_TRUE(std::equal(shown.moves.begin(), shown.moves.end(), line.begin()));
        while (game.moves().size() > start + shown.moves.size()) game.undo();
        for (const Motif& motif : shown.motifs) {
            EXPECT_TRUE(std::ranges::count(shown.moves, motif.move) > 0);
            if (motif.kind != Motif::Kind::stone_lost) continue;
            ++claims;
            EXPECT_EQ(motif.count, before.total(other(gainer)) - game.position().total(other(gainer)));
            EXPECT_GT(motif.count, before.total(gainer) - game.position().total(gainer));
        }
    }
    EXPECT_GT(claims, 10);
}

}  // namespace
}  // namespace merel::analyse
