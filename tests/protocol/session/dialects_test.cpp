#include <random>

#include "tests/protocol/session/conversation.hpp"
#include "tests/support/fixtures.hpp"

namespace merel::test {
namespace {

using namespace testing;

const std::string shuffle = " moves b2-d2 c3-c4 d2-b2 c4-c3 b2-d2 c3-c4 d2-b2 c4-c3";
const std::string one_short_of_a_mill = "position startpos moves d6 a7 g1 e3 b6 c4";

TEST(Dialects, TheFirstGreetingChooses) {
    EXPECT_EQ(run_script("ugi\n").back(), "ugiok");
    EXPECT_EQ(run_script("isready\ngbgp\ngbgp\n").back(), "gbgpok");
    EXPECT_THAT(run_script("uci\nugi\n").back(), error_with("speaks uci"));
    EXPECT_THAT(run_script("uci\n", {&gbgp_dialect}), ElementsAre(error_with("answers to gbgp")));
    EXPECT_EQ(run_script("uci\n", {&sanmill_dialect}).back(), "uciok");
}

TEST(Dialects, EachBringsItsDefaultsButOverridesNoOptionThatWasChosen) {
    EXPECT_THAT(run_script("gbgp\n", {.presets = {"NMoveRule 50", "Level easy"}}),
                IsSupersetOf({StartsWith("option name NMoveRule type spin default 50 "),
                              StartsWith("option name Level type combo default easy "),
                              StartsWith("option name CountPlacements type check default false")}));
    EXPECT_THAT(run_script("setoption SkillLevel 1\nugi\nstate\n").back(), HasSubstr(R"("plies_to_draw":50,)"));
}

TEST(Dialects, AllTakeSanmillsFen) {
    for (const Dialect* dialect : all_dialects) {
        EXPECT_THAT(
            run_script("position fen ******@*/OO*****O/***O***@ b p p 4 5 2 6 0 0 0 0 0 0 0 0 4\nfen\n", {dialect}),
            ElementsAre("fen B...W.../WWW...../.......B b 5 6 0"));
    }
}

TEST(Ugi, QueriesFollowTheGame) {
    const std::string queries = "\nquery p1turn\nquery gameover\nquery result\n";
    const auto answers = [&](const std::string& position) { return run_script(position + queries, {&ugi_dialect}); };
    EXPECT_THAT(answers("uginewgame"), ElementsAre("response true", "response false", "response none"));
    EXPECT_THAT(answers("position fen " + block_in_one + " moves d2-d1"),
                ElementsAre("response false", "response true", "response p1win"));
    EXPECT_THAT(answers("position fen WW....../BBB...../........ w 0 0 0"), Contains("response p2win"));
    EXPECT_THAT(answers("position fen " + mill_in_one + " b 0 0 0" + shuffle), Contains("response draw"));
    EXPECT_THAT(answers("position x"),
                ElementsAre(error_with("'x'"), "response true", "response true", "response none"));
    EXPECT_THAT(run_script("query x\n", {&ugi_dialect}), ElementsAre(error_with("'x'"), "response none"));
}

TEST(Ugi, BestmoveHasTwoWordsAndMateCountsPlies) {
    EXPECT_THAT(replies_to("setoption name ownbook value false\nsetoption name debug value false\ngo depth 3\n"
                           "go p1time 20 p2time 600000 p1inc 0 p2inc 0\n",
                           {&ugi_dialect}),
                ElementsAre(line_like("bestmove .."), line_like("bestmove ..")));
    EXPECT_THAT(run_script("position fen WW.W.W.W/..B...B./..B..... b 0 0 0\ngo depth 4\n", {&ugi_dialect}),
                Contains(HasSubstr(" score mate -2 ")));
}

TEST(Gbgp, TheHandshakeHasWhatTheGuisNeed) {
    EXPECT_THAT(run_script("gbgp\n"), IsSupersetOf({"option name TwelveMensMorris type check default false",
                                                    "option name NMoveRule type spin default 100 min 0 max 1000000",
                                                    "option name Move Overhead type spin default 100 min 0 max 60000",
                                                    "option name CountPlacements type check default false"}));
    EXPECT_THAT(replies_to("debug on\nnewgame\nsetoption name TwelveMensMorris value false\n"
                           "position pos w:w:b:1 moves d6 a7\nfen\ngo infinite\nstop\nnewgame\nisready\n",
                           {&gbgp_dialect}),
                ElementsAre("fen B......./.W....../........ w 8 8 0", some_turn(), "readyok"));
}

TEST(Gbgp, ScoresAreWhitesInTenthsOfAStone) {
    const auto info = [](Score score, Side mover) {
        return gbgp_dialect.info({.depth = 2, .lines = {{.score = score, .pv = {*parse_move("d6")}}}}, {mover});
    };
    EXPECT_EQ(info(84, Side::white), "info depth 2 seldepth 0 time 0 nodes 0 score eval 8 hashfull 0 nps 0 pv d6\n");
    EXPECT_THAT(info(86, Side::black), HasSubstr(" score eval -9 "));
    EXPECT_THAT(info(table_win_score - 9, Side::white), HasSubstr(" score eval 150 "));
    EXPECT_THAT(info(mate_in(3), Side::black), HasSubstr(" score win -2 "));
    EXPECT_THAT(info(mated_in(2), Side::black), HasSubstr(" score win 1 "));
}

TEST(Gbgp, QuickDepthsAreSkippedButNotTheLast) {
    Dialect patient = gbgp_dialect;
    patient.report_interval = std::chrono::hours{1};
    EXPECT_THAT(run_script("go depth 4\n", {&patient}), ElementsAre(StartsWith("info depth 4 "), some_turn()));
}

TEST(Gbgp, TheSetUpIsNoOccurrence) {
    const std::string twice_back = "position fen " + mill_in_one + " b 0 0 0" + shuffle;
    EXPECT_THAT(replies_to(twice_back + "\ngo depth 1\n" + twice_back + " b2-d2\ngo depth 1\n", {&gbgp_dialect}),
                ElementsAre(some_turn(), "bestmove none"));
}

TEST(Gbgp, AHundredSlidesDraw) {
    const std::string setup = "position fen " + mill_in_one;
    EXPECT_THAT(run_script(setup + " w 0 0 99\nstatus\n" + setup + " w 0 0 99 moves c3-c4\ngo\n", {&gbgp_dialect}),
                ElementsAre("status *", "bestmove none"));
}

TEST(Sanmill, ItsHarnessIsKnownByItsOptions) {
    std::string script = "setoption name Threads value 1\n";
    for (const std::string option :
         {"SkillLevel value 14", "DeveloperMode value false", "DrawOnHumanExperience value true",
          "Shuffling value true", "Algorithm value 2", "MoveTime value 0", "MoveTimeMs value 5", "NMoveRule value 100",
          "EndgameNMoveRule value 100", "UsePerfectDatabase value false", "PatchAvoidTraps value false",
          "PatchMakeTraps value false", "PatchTraceTag value gi0cw1", "SearchShuffleSeed value 0x1f", "Clear Hash"}) {
        script += "setoption name " + option + '\n';
    }
    EXPECT_THAT(replies_to(script + one_short_of_a_mill + " f6\ngo\ngo depth 0\n"),
                ElementsAre(HasSubstr("Sanmill's dialect"), line_like("bestmove x.."), line_like("bestmove x..")));
    EXPECT_THAT(run_script("setoption DeveloperMode false\n", {&uci_dialect}), ElementsAre(error_with("no option")));
}

TEST(Sanmill, ItsSkillLevelIsNotMerels) {
    const auto depth_after = [](const std::string& option) {
        return run_script("setoption name " + option + "\ngo depth 3\n", {&sanmill_dialect}).rbegin()[1];
    };
    EXPECT_THAT(depth_after("SkillLevel value 0"), HasSubstr("info depth 3 "));
    EXPECT_THAT(depth_after("Skill Level value 0"), HasSubstr("info depth 1 "));
}

TEST(Sanmill, ACaptureIsAMoveOfItsOwn) {
    EXPECT_THAT(
        replies_to(one_short_of_a_mill + "\ngo depth 2 searchmoves f6\n" + one_short_of_a_mill +
                       " f6\nmoves\ngo depth 2 searchmoves xc4\nundo\nfen\n" + one_short_of_a_mill + " f6 xe3\nfen\n",
                   {&sanmill_dialect}),
        ElementsAre("bestmove f6", "moves xa7 xc4 xe3", "bestmove xc4", EndsWith(" w 6 6 0"),
                    "fen B...W.../WWW...../.......B b 5 6 0"));
    EXPECT_THAT(run_script(one_short_of_a_mill + " f6 d2\n", {&sanmill_dialect}), ElementsAre(error_with("must take")));
    EXPECT_THAT(run_script("position fen " + mill_in_one + " w 0 0 0\nmove g4-g7\nmoves\nmove xf4\nstatus\n",
                           {&sanmill_dialect}),
                ElementsAre("moves xb2 xe5 xf4", "status 1-0 two-stones"));
}

TEST(Sanmill, HalfATurnHasAFenThatOnlyThisDialectTakes) {
    const std::string position = "position " + run_script(one_short_of_a_mill + " f6\nfen\n", {&sanmill_dialect}).at(0);
    EXPECT_THAT(
        run_script(position + "\nmoves\n" + position + " moves xe3\nfen\n" + position + " moves d2\n",
                   {&sanmill_dialect}),
        ElementsAre("moves xa7 xc4 xe3", "fen B...W.../WWW...../.......B b 5 6 0", error_with("capture that is due")));
    EXPECT_THAT(run_script(position), ElementsAre(error_with("")));
}

TEST(Sanmill, TheHarnessCallsTheDraws) {
    const std::string setup = "position fen " + mill_in_one;
    EXPECT_THAT(replies_to(setup + " b 0 0 0" + shuffle + "\ngo depth 1\n" + setup + " b 0 0 100\ngo depth 1\n",
                           {&sanmill_dialect}),
                ElementsAre(some_turn(), some_turn()));
}

TEST(Sanmill, NoMessageHoldsTheWordBestmove) {
    EXPECT_THAT(run_script("bestmove d6\nposition bestmove\nhelp\n", {&sanmill_dialect}),
                Each(Not(HasSubstr("bestmove"))));
}

TEST(Sanmill, SplitGamesReachTheSamePositions) {
    std::mt19937_64 random{3};
    for (int round = 0; round < 20; ++round) {
        const Game game = random_game(random, 60, sanmill_dialect.rules);
        EXPECT_THAT(
            run_script("position startpos moves " + to_split_text(game.moves()) + "\nfen\n", {&sanmill_dialect}),
            ElementsAre("fen " + to_text(game.current())));
    }
}

}  // namespace
}  // namespace merel::test
