#include "tests/protocol/session/conversation.hpp"

namespace merel::test {
namespace {

using namespace testing;

TEST(State, ShowsAllThatAFrontEndDraws) {
    const Lines lines = run_script("position fen WW.W..../...B..B./..B...W. w 0 0 7\nstate\nmove G4g7 xf4\nstate\n");
    ASSERT_EQ(lines.size(), 2U);
    EXPECT_THAT(
        lines[0],
        AllOf(
            HasSubstr(R"("phases":{"white":"sliding","black":"flying"},"mills":[],"last_move":null)"),
            HasSubstr(R"({"move":"g4-g1","from":"g4","to":"g1","capture":null},{"move":"g4-g7xb2")"),
            HasSubstr(
                R"("result":"*","reason":null,"plies_since_mill":7,"plies_to_draw":43,"occurrences":1,"variant":"nine","passed_draw":null,)")));
    EXPECT_EQ(
        lines[1],
        R"({"position":"WWW...../......B./..B...W. b 0 0 0","turn":"black",)"
        R"("stones":{"white":["a7","d7","g7","c3"],"black":["b2","e5"]},"hands":{"white":0,"black":0},)"
        R"("phases":{"white":"sliding","black":"sliding"},"mills":[["a7","d7","g7"]],)"
        R"("last_move":{"move":"g4-g7xf4","from":"g4","to":"g7","capture":"f4"},"moves":[],)"
        R"("result":"1-0","reason":"two-stones","plies_since_mill":0,"plies_to_draw":50,"occurrences":1,"variant":"nine","passed_draw":null,)"
        R"("start":"WW.W..../...B..B./..B...W. w 0 0 7","history":["g4-g7xf4"]})");
}

TEST(State, ShowsHowNearTheDrawsAre) {
    const std::string there_and_back = "move b2-d2\nmove c3-c4\nmove d2-b2\nmove c4-c3\n";
    EXPECT_THAT(run_script("setoption NMoveRule 0\nposition fen " + mill_in_one + " b 0 0 0\n" + there_and_back +
                           "state\n" + there_and_back + "state\nmove b2-d2\n"),
                ElementsAre(HasSubstr(R"("plies_to_draw":null,"occurrences":2,"variant":"nine","passed_draw":null,)"),
                            HasSubstr(R"("moves":[],"result":"1/2-1/2","reason":"repetition")"),
                            error_with("the game is over: 1/2-1/2 (repetition)")));
}

TEST(State, ShowsADrawThatTheTurnsHaveRunPast) {
    EXPECT_THAT(run_script("position fen WW....../BBWWWB../........ w 0 0 49 moves f4-g4 b6-c5 g4-g7xc5\nstate\n"),
                ElementsAre(AllOf(HasSubstr(R"("result":"1-0")"),
                                  HasSubstr(R"("passed_draw":{"reason":"no-mill","plies":1},)"))));
}

}  // namespace
}  // namespace merel::test
