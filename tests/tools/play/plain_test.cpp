#include <gmock/gmock.h>

#include <set>

#include "tests/tools/play/evening.hpp"
#include "tools/play/board_view.hpp"

namespace merel::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

constexpr std::string_view mill_to_win = "WW.W..../...B..B./..B...W. w 0 0 0";

TEST(PlayLines, DrawsHandsMillsAndTheLastTurnInAscii) {
    EXPECT_THAT(Evening(two_people).say("b6\na1\nd6\ng1\nf6xa1\n"), HasSubstr(R"(
  Blue: Player 1          B B B B B B
> White: Player 2         W W W W W W W
7     +-----------------+-----------------+
      |                 |                 |
6     |     B ========= B =========(B)    |
      |     |           |           |     |
5     |     |     +-----+-----+     |     |
      |     |     |           |     |     |
4     +-----+-----+           +-----+-----+
      |     |     |           |     |     |
3     |     |     +-----+-----+     |     |
      |     |           |           |     |
2     |     +-----------+-----------+     |
      |                 |                 |
1     x ----------------+---------------- W
      a     b     c     d     e     f     g

Blue placed a stone on f6, closed a mill and took a1.
White's turn: place a stone
)"));
}

TEST(PlayLines, ATurnMayComeWholeInPartsOrUntidy) {
    for (const char* lines : {"g4-g7xb2", "g4\ng7\nb2", "g4g7\nxb2", "\xEF\xBB\xBF G4 \xE2\x80\x93 G7 \xC3\x97 B2\r\n",
                              "a7\nc3\ng4\ng4 g7\n\nb2\n"}) {
        Evening evening{two_people, game_from(mill_to_win)};
        evening.say(lines);
        EXPECT_EQ(evening.moves(), "g4-g7xb2") << lines;
        EXPECT_TRUE(evening.all_accepted);
    }
}

TEST(PlayLines, InLaskerMorrisAPointPlacesAndAStoneSlides) {
    Evening evening{two_people, Game{lasker_rules}};
    evening.say("d6\nf4\nd6\nd5\nb4");
    EXPECT_EQ(evening.moves(), "d6 f4 d6-d5 b4");
}

TEST(PlayLines, NamesWhereAStoneCanGoAndWhatMayBeTaken) {
    EXPECT_THAT(Evening(two_people, game_from(mill_to_win)).say("g4"), HasSubstr("to a marked point: g7 g1\n"));
    EXPECT_THAT(Evening(two_people, game_from("WW....../BBB....B/........ w 5 5 0")).say("g7"),
                HasSubstr("marked x: b4\n"));
}

TEST(PlayLines, ARefusalSaysWhyAndChangesNothing) {
    const std::string_view placing = "WW....../BBB....B/........ w 5 5 0";
    const std::vector<std::tuple<std::string_view, std::string, const char*>> cases{
        {placing, "a7", "a7 is occupied"},
        {placing, "g7\nd6", "the stone on d6 is in a mill"},
        {placing, "g7xa1", "White has no stone on a1"},
        {placing, "a7-a4", "Blue still has stones in hand"},
        {placing, "a1xb4", "closes no mill"},
        {placing, "xb4", "close a mill first"},
        {placing, "d4", "is not a point"},
        {placing, "dance", "is not a turn"},
        {placing, std::string(1 << 20, 'a'), "too long"},
        {placing, "undo", "nothing to take back"},
        {placing, "level hard", "against the computer"},
        {mill_to_win, "g4-a1", "a1 is not next to g4"},
        {mill_to_win, "f4", "the stone on f4 is White's"},
        {mill_to_win, "a1", "first choose one of your own stones"},
        {"WB.....B/.W.W.W../B.B..... w 0 0 0", "a7", "the stone on a7 is blocked"},
    };
    for (const auto& [position, lines, reason] : cases) {
        Evening evening{two_people, game_from(position)};
        EXPECT_THAT(evening.say(lines), HasSubstr(reason));
        EXPECT_EQ(evening.moves(), "");
        EXPECT_FALSE(evening.all_accepted);
    }
}

TEST(PlayLines, UndoTakesBackAPersonsTurnWithAnyReply) {
    Evening friends{two_people};
    friends.say("d6\nf4\nundo");
    EXPECT_EQ(friends.moves(), "d6");

    Evening first{{}};
    first.say("d6\nundo");
    EXPECT_EQ(first.moves(), "");

    Evening second{{Level::easy, Side::black}};
    EXPECT_THAT(second.say("undo"), HasSubstr("nothing to take back"));
    EXPECT_EQ(second.session().game().moves().size(), 1U);

    Evening winner{{}, game_from(mill_to_win)};
    winner.say("g4-g7xb2\nundo\nresign\nundo\ng4-g7\nundo");
    EXPECT_TRUE(winner.all_accepted);
    EXPECT_EQ(winner.moves(), "");
    EXPECT_FALSE(winner.session().is_over() || winner.session().must_take());
}

TEST(PlayLines, ARematchSwapsWhoStartsAndKeepsTheScore) {
    Evening evening{{}};
    EXPECT_THAT(evening.say("resign"), HasSubstr("Merel wins, because you resigned."));
    EXPECT_THAT(evening.say("rematch"), HasSubstr("Blue: Merel (easy)"));
    EXPECT_EQ(evening.session().game().moves().size(), 1U);
    EXPECT_EQ(evening.session().wins_of(Side::white), 1);
    EXPECT_EQ(evening.session().wins_of(Side::black), 0);
    EXPECT_THAT(Evening(two_people).say("rematch"), HasSubstr("Blue: Player 2"));
}

TEST(PlayLines, TheEndSaysWhyAndDrawsAreAnnounced) {
    EXPECT_THAT(Evening(two_people, game_from("BWBWB.BW/.....W.W/W....... w 0 0 0")).say("d2-d1"),
                HasSubstr("Blue wins, because White cannot move"));

    Evening slow{two_people, game_from("WW.W..../...B..B./..B...W. w 0 0 48")};
    EXPECT_THAT(slow.say(""), HasSubstr("a draw in 2 turns unless a mill is closed"));
    EXPECT_THAT(slow.say("c3-c4"), HasSubstr("a draw unless this turn closes a mill"));
    EXPECT_THAT(slow.say("b2-d2"), HasSubstr("A draw: 50 plies passed without a mill."));
    EXPECT_THAT(slow.say("c4-c3"), HasSubstr("the game is over"));

    Evening circling{two_people, game_from(mill_to_win)};
    const std::string circle = "c3-c4\nb2-d2\nc4-c3\nd2-b2";
    EXPECT_THAT(circling.say(""), Not(HasSubstr("draw")));
    EXPECT_THAT(circling.say(circle), HasSubstr("a third time is a draw"));
    EXPECT_THAT(circling.say(circle), HasSubstr("A draw: the same position stood three times."));
}

TEST(PlayLines, AHintNamesAGoodTurnAndItsPurpose) {
    EXPECT_THAT(Evening({}, game_from("BWBWB.BW/.....W.W/W....... w 0 0 0")).say("hint"),
                HasSubstr("Hint: move d2-d1. That wins by a blockade."));
    EXPECT_THAT(Evening(two_people, game_from("WW.W..../...B..B./..B...W. b 0 0 0")).say("hint"),
                HasSubstr("-g7. That stops a mill."));
    EXPECT_THAT(Evening({}, game_from(mill_to_win)).say("g4-g7\nh"), HasSubstr("Hint: take "));
    EXPECT_THAT(Evening({}, game_from("W...W.../.B.....W/B....B.. w 0 0 0")).say("hint"),
                HasSubstr("With best play Blue threatens two mills at once with"));
    EXPECT_THAT(Evening({}, game_from("", "")).say("hint"), HasSubstr(". It makes room: 4 more ways to move."));
}

TEST(PlayLines, AFinishedGameIsReviewedInTheBoardsColours) {
    Evening evening{two_people, game_from("BB.B..../...W..W./..W...B. w 0 0 0")};
    EXPECT_THAT(evening.say("review"), HasSubstr("no turn to review"));
    EXPECT_THAT(evening.say("b2-d2\ng4-g7xd2"), HasSubstr("Review, retry, rematch"));
    const std::string review = evening.say("review");
    EXPECT_THAT(review, HasSubstr("Blue lost the game at 1. b2-d2"));
    EXPECT_THAT(review, HasSubstr("1. b2-d2?? It leaves a mill open: g4-g7x"));
}

TEST(PlayLines, AMistakeIsRetriedAndAnyTurnThatKeepsTheResultIsRight) {
    const Game start = game_from("BB.B..../...W..W./..W...B. w 0 0 0");
    // Each of the three stones can fly to g7, and nothing else holds.
    for (const std::string turn : {"b2-g7", "f4-g7", "e5-g7"}) {
        Evening evening{two_people, start};
        EXPECT_THAT(evening.say("b2-d2\ng4-g7xd2\nretry"),
                    HasSubstr("Mistake 1 of 1: Blue played 1. b2-d2. Find a turn that does not lose."));
        EXPECT_THAT(evening.say(turn), HasSubstr("Right! That holds the draw. As for 1. b2-d2: "));
        EXPECT_THAT(evening.say("next"), AllOf(HasSubstr("White wins, because"), HasSubstr("mended 1 of 1 mistake")));
        EXPECT_EQ(evening.moves(), "b2-d2 g4-g7xd2");
    }
    Evening evening{two_people, start};
    EXPECT_THAT(evening.say("b2-d2\nretry\nb2-d2\nf4-d2"), AllOf(HasSubstr("Not b2-d2. "), HasSubstr("Not f4-d2. ")));
    EXPECT_THAT(evening.say("save"), HasSubstr("type back first"));
    EXPECT_THAT(evening.say("solution\nback"), AllOf(HasSubstr("One solution is"), HasSubstr("mended 0 of 1")));
    EXPECT_THAT(evening.say("undo\nb2-g7\nretry"), HasSubstr("no mistake to retry"));
}

TEST(PlayLines, ARetryKnowsTheTurnsBeforeTheMistake) {
    Evening evening{two_people, game_from("......../......../W.W.BWBB b 0 0 0", "c4-g7 c5-a4 g7-c4")};
    EXPECT_THAT(evening.say("a4-a1\nretry\nnext\nnext"),
                HasSubstr("3 of 3: Blue played 3. a4-a1. Find a turn that wins."));
    EXPECT_EQ(evening.moves(), "c4-g7 c5-a4 g7-c4");
    EXPECT_THAT(evening.say("a4-c5"), HasSubstr("Right! That wins."));
}

TEST(PlayLines, APuzzleRefutesAWrongTurnAndScoresTheFirstTry) {
    const Game game = game_from("BWBWB.BW/.....W.W/W....... w 0 0 49");
    const PuzzleRecord puzzle{{.game = game, .line = {*parse_move("d2-d1")}}, play_colours};
    Evening evening{{}};
    evening.pose({puzzle, puzzle, puzzle});
    EXPECT_THAT(evening.say(""), HasSubstr("Puzzle 1 of 3, easy: Blue to move and win."));
    EXPECT_THAT(evening.say("c5-d5"), HasSubstr("Not c5-d5. White gets a draw, as too many turns"));
    EXPECT_THAT(evening.say("d2-d1"), HasSubstr("Right! Blue wins by a blockade"));
    EXPECT_THAT(evening.say("\nd2\nd1"), HasSubstr("Puzzle 2 of 3"));
    EXPECT_THAT(evening.say("n\nhint\nsolution"), HasSubstr("Hint: move the stone on d2."));
    EXPECT_TRUE(evening.all_accepted);
    EXPECT_THAT(evening.say("resign"), HasSubstr("resign is for games"));
    EXPECT_EQ(evening.score(), "You solved 1 of 3 puzzles at the first try.");
}

TEST(PlayLines, TheLevelChangesInMidGameAndTheRulesPageFollowsTheRules) {
    Evening evening{{}, game_from("", "", {.flying = false})};
    EXPECT_THAT(evening.say("level HARD"), HasSubstr("White: Merel (hard)"));
    EXPECT_THAT(evening.say("rules"), HasSubstr("Flying is off"));
}

TEST(PlayLines, TipsAreThoseOfTheGame) {
    const auto tips = [](const Rules& rules) { return Evening(two_people, Game{rules}).say("tips"); };
    EXPECT_THAT(tips({}), AllOf(HasSubstr("d6, f4, d2 and b4"), HasSubstr("which fly"), Not(HasSubstr("fills up"))));
    EXPECT_THAT(tips({.flying = false}), Not(HasSubstr("which fly")));
    EXPECT_THAT(tips(lasker_rules), HasSubstr("A stone in hand can go"));
    // In twelve men the four crossings are the first placements that lose.
    EXPECT_THAT(tips(twelve_rules),
                AllOf(HasSubstr("a corner, such as b6"), Not(HasSubstr("crossings")), HasSubstr("the starter loses")));
    EXPECT_THAT(tips(drawing_twelve_rules), HasSubstr("which is a draw"));
}

TEST(PlayLines, TheCountdownKnowsThatAPlacementMayEndIt) {
    const Rules rules{.no_mill_limit = 4, .count_placements = false, .variant = Variant::lasker};
    Evening evening{two_people, game_from("", "d6 f4 d6-d5", rules)};
    EXPECT_THAT(evening.say(""), AllOf(HasSubstr("Lasker Morris (no-mill-limit 4, count-placements off)"),
                                       HasSubstr("in 3 turns unless a mill is closed or a stone placed")));
}

TEST(PlayLines, AByteThatIsNotUtf8DoesNotCutATurnShort) {
    Evening evening{two_people};
    EXPECT_THAT(evening.say("d6\xFF"
                            "d5"),
                HasSubstr("is not a turn"));
    EXPECT_EQ(evening.moves(), "");
}

TEST(PlayBoard, ArrowKeysReachEveryPointAndClicksFindIt) {
    std::set<Point> reached{Point{}};
    for (int round = 0; round < point_count; ++round) {
        for (const Point point : std::set<Point>{reached}) {
            for (const play::Spot way : {play::Spot{0, 1}, {0, -1}, {1, 0}, {-1, 0}}) {
                reached.insert(next_point(point, way));
            }
        }
    }
    EXPECT_EQ(std::ssize(reached), point_count);
    const play::BoardView board;
    for (const Point point : reached) EXPECT_EQ(board.point_near(board.spot_of(point) + play::Spot{0, 2}), point);
    EXPECT_EQ(board.point_near({}), std::nullopt);
}

}  // namespace
}  // namespace merel::test
