#include <fmt/format.h>

#include "protocol/notation/sanmill_rules.hpp"
#include "tests/protocol/session/conversation.hpp"
#include "tests/support/fixtures.hpp"

namespace merel::test {
namespace {

using namespace testing;

std::string start_with(int stones) {
    const std::string hand = std::to_string(stones);
    return "fen ......../......../........ w " + hand + " " + hand + " 0";
}

Lines in_dialect(const Dialect& dialect, std::string_view script) { return replies_to(script, {.dialect = &dialect}); }

TEST(Variants, EveryDialectListsAndTakesTheOption) {
    for (const Dialect* dialect : all_dialects) {
        EXPECT_THAT(
            in_dialect(*dialect, std::string{dialect->greeting} + "\n"),
            IsSupersetOf(
                {"option name UCI_Variant type combo default nine var nine var lasker var twelve var morabaraba",
                 "option name FullBoard type combo default loss var loss var draw"}));
        EXPECT_THAT(in_dialect(*dialect,
                               "position startpos moves d6\nsetoption name UCI_Variant value Lasker\nfen\n"
                               "position startpos moves d6 f4 d6-d5\ngo depth 3\n"),
                    ElementsAre(start_with(10), some_turn()));
    }
}

TEST(Variants, APositionIsJudgedByTheChosenGame) {
    const std::string position = "position fen W......./......../........ w 9 10 0\n";
    EXPECT_THAT(replies_to(position), ElementsAre(error_with("for Lasker Morris or Twelve Men's Morris")));
    EXPECT_THAT(replies_to("setoption UCI_Variant twelve\n" + position), ElementsAre(error_with("do not fit")));
    EXPECT_THAT(replies_to("setoption UCI_Variant lasker\n" + position), IsEmpty());
}

TEST(Variants, AFullBoardEndsTheGameAsChosen) {
    EXPECT_THAT(replies_to("setoption UCI_Variant twelve\nposition fen " + std::string{all_but_full} +
                           " moves c4\nstatus\nsetoption FullBoard draw\nstatus\ngo depth 1\n"),
                ElementsAre("status 0-1 blocked", "status 1/2-1/2 full-board", "bestmove none"));
}

TEST(Variants, TheDiagramAndTheHelpAreOfTheChosenGame) {
    EXPECT_THAT(
        replies_to("setoption UCI_Variant twelve\nd\nhelp\n"),
        AllOf(Contains(R"(   | \         |         / |)"), Contains(HasSubstr("The game is Twelve Men's Morris")),
              Contains(HasSubstr("the start is ......../......../........ w 12 12 0"))));
}

TEST(Variants, GbgpSwitchesToTwelveMenAndBack) {
    EXPECT_THAT(in_dialect(gbgp_dialect,
                           "setoption name TwelveMensMorris value true\nposition pos w:wa7,b6:bd6,d5:3\nfen\n"
                           "go depth 2 searchmoves c5xd5\nsetoption name TwelveMensMorris value false\nfen\n"),
                ElementsAre("fen W......./WB....../.B...... w 10 10 0", StartsWith("bestmove c5xd5"), start_with(9)));
}

TEST(Variants, SanmillsOptionsAreJudgedTogether) {
    EXPECT_THAT(
        in_dialect(sanmill_dialect,
                   "setoption name PiecesCount value 12\ngo depth 1\n"
                   "setoption FullBoard draw\nsetoption name HasDiagonalLines value true\nposition startpos\nfen\n"
                   "setoption name BoardFullAction value 2\nposition startpos\n"
                   "setoption name HasDiagonalLines value false\nsetoption name PiecesCount value 10\n"
                   "setoption name MayMoveInPlacingPhase value true\nposition startpos\nfen\n"),
        ElementsAre(error_with("PiecesCount '12', HasDiagonalLines 'false'"), "bestmove none", start_with(12),
                    error_with("BoardFullAction '2'"), start_with(10)));
}

TEST(Variants, MorabarabaSaysWhatIsBarredAndWhy) {
    const std::string script =
        fmt::format("setoption UCI_Variant morabaraba\nposition fen {} moves d6-d5xe3 a1-a4\n", running_mill);
    EXPECT_THAT(
        replies_to(script + "move d5-d6xa4\nmoves\nstate\n"),
        ElementsAre(
            error_with("may not go straight back to d6"), Not(HasSubstr("d5-d6")),
            HasSubstr(R"("barred":{"white":{"move":"d5-d6","from":"d5","to":"d6","capture":null},"black":null})")));
    EXPECT_THAT(replies_to(script + "d\n"), Contains(StartsWith("d5-d6 is barred")));
}

TEST(Variants, PerftKeepsTheBans) {
    const Lines lines =
        replies_to("setoption UCI_Variant morabaraba\nposition fen B.B.B.BB/W.W..B../WWW..... w 0 0 0\ngo perft 3\n");
    EXPECT_THAT(lines, Contains("Nodes searched: 1314"));
}

TEST(Variants, ThePositionWithTheMostTurnsIsPlayed) {
    const Lines lines = replies_to(
        "setoption UCI_Variant twelve\nsetoption DoubleMill two\nposition fen WBBBWBBB/.WWW.WWW/WBBBWBBB w 0 0 0\n"
        "go perft 1\ngo depth 2\n");
    EXPECT_THAT(lines, Contains(fmt::format("Nodes searched: {}", max_moves)));
    EXPECT_THAT(lines.back(), StartsWith("bestmove"));
}

TEST(Variants, TheEndgameLimitMakesAWinSureOfComingInTime) {
    EXPECT_THAT(replies_to("setoption UCI_Variant morabaraba\nsetoption MaxPlies 30\n"
                           "position fen B..W..../..W...../.BWBB... w 0 0 0\nprobe\n"),
                ElementsAre("probe win 1"));
}

TEST(Variants, MorabarabaLeavesTheFullBoardOfTwelveMenAlone) {
    EXPECT_THAT(
        replies_to("setoption UCI_Variant morabaraba\nsetoption FullBoard loss\nsetoption TwelveMensMorris "
                   "true\nposition fen " +
                   std::string{all_but_full} + " moves c4\nstatus\nsetoption UCI_Variant twelve\nposition fen " +
                   std::string{all_but_full} + " moves c4\nstatus\n"),
        ElementsAre("status 1/2-1/2 full-board", "status 0-1 blocked"));
}

TEST(Variants, EveryDialectTakesTheHouseRules) {
    for (const Dialect* dialect : all_dialects) {
        EXPECT_THAT(in_dialect(*dialect, std::string{dialect->greeting} + "\n"),
                    IsSupersetOf({"option name TakeFromMills type combo default last var last var never var always",
                                  "option name EndgameNMoveRule type spin default -1 min -1 max 1000000"}));
        // Sanmill's front-end ends drawn games itself.
        EXPECT_THAT(
            in_dialect(*dialect, "setoption MaxPlies 3\nposition startpos moves d6 f4\nstatus\nmove d2\nstatus\n"),
            ElementsAre("status *", dialect == &sanmill_dialect ? "status *" : "status 1/2-1/2 max-plies"));
    }
    EXPECT_THAT(replies_to("setoption Repetitions 1\n"), ElementsAre(error_with("0, or 2 or more")));
}

TEST(Variants, SanmillIsAskedForEachOfTwoCaptures) {
    const std::string position = fmt::format("setoption MayRemoveMultiple true\nposition fen {} moves f6", double_mill);
    EXPECT_THAT(
        in_dialect(sanmill_dialect,
                   position + "\nmoves\ngo depth 2\nmove xe3\nmoves\ngo depth 2 searchmoves xd1\nmove xd1\nfen\n"),
        ElementsAre("moves xe3", "bestmove xe3", "moves xa1 xd1 xg1", "bestmove xd1",
                    "fen ....B.B./WWWWW.../........ b 4 5 0"));
    for (const auto& [taken, due] : {std::pair{"", "moves xe3"}, {" xe3", "moves xa1 xd1 xg1"}}) {
        const std::string fen = in_dialect(sanmill_dialect, position + taken + "\nfen\n").at(0);
        EXPECT_THAT(in_dialect(sanmill_dialect, "setoption MayRemoveMultiple true\nposition " + fen + "\nmoves\nfen\n"),
                    ElementsAre(due, fen));
    }
}

TEST(Variants, HalfATurnInSanmillsFormKeepsItsBan) {
    const std::string game = "setoption UCI_Variant morabaraba\nposition ";
    const std::string fen =
        in_dialect(sanmill_dialect, fmt::format("{}fen {} moves d6-d5\nfen\n", game, running_mill)).at(0);
    EXPECT_THAT(in_dialect(sanmill_dialect, game + fen + " moves xe3\nfen\n"), ElementsAre(EndsWith(" ban:d5-d6")));
}

TEST(Variants, SanmillsOtherRulesAreRefusedUntilTheyAreUndone) {
    for (const SanmillRules::Known& rule : std::span{SanmillRules::known}.subspan(5)) {
        const Lines lines = in_dialect(
            sanmill_dialect,
            fmt::format("setoption UCI_Variant twelve\nsetoption {0} 4\ngo depth 1\nsetoption {0} {1}\ngo depth 1\n",
                        rule.name, rule.usual));
        ASSERT_GE(lines.size(), 3U) << rule.name;
        EXPECT_THAT(Lines(lines.end() - 3, lines.end()),
                    ElementsAre(error_with(std::string{rule.name}), "bestmove none", some_turn()));
    }
}

}  // namespace
}  // namespace merel::test
