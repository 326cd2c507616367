#include "protocol/notation/row_writer.hpp"
#include "tests/protocol/session/conversation.hpp"

namespace merel::test {
namespace {

using namespace testing;

std::string load(std::string_view record) { return "position record " + to_json_string(record) + "\n"; }

const std::string annotated = "[White \"Anna  B\"]\n[NMoveRule \"80\"]\n\n1. d6 {first} f4 {second} 0-1\n";

TEST(Coach, KeepsWhatStillHoldsOfARecord) {
    const Lines lines = run_script(load(annotated) + "state\npgn\nundo\nmove b4\npgn\n");
    ASSERT_EQ(lines.size(), 3U);
    EXPECT_THAT(lines[0], EndsWith(R"("start":"......../......../........ w 9 9 0","history":["d6","f4"]})"));
    EXPECT_THAT(lines[1], AllOf(StartsWith("pgn \"["), HasSubstr("Anna  B"), HasSubstr("f4 {second} 0-1")));
    EXPECT_THAT(lines[2], AllOf(HasSubstr("Anna  B"), HasSubstr("1. d6 {first} 1... b4 *")));
}

TEST(Coach, ARecordsRulesLastForItsGame) {
    const auto to_draw = [](int plies) { return HasSubstr("\"plies_to_draw\":" + std::to_string(plies)); };
    EXPECT_THAT(run_script(load(annotated) + "setoption Flying off\nstate\nsetoption NMoveRule 50\nstate\n" +
                           load(annotated) + load("d6") + "state\n"),
                ElementsAre(to_draw(78), to_draw(48), to_draw(49)));
}

TEST(Coach, AnswersNothingAfterARefusedRecord) {
    const auto refused = error_with("the last position was refused");
    for (const auto& [line, cause] :
         std::vector<std::pair<std::string, std::string>>{{"position record d6\n", "one JSON string"},
                                                          {load(""), "no game"},
                                                          {load("1. d6 d6"), "line 1 of the record"},
                                                          {load(annotated + annotated), "second entry"}}) {
        EXPECT_THAT(run_script(line + "pgn\nprobe  Moves\nhint\nreview\npuzzle\n"),
                    ElementsAre(error_with(cause), refused, "pgn null", refused, "null", refused, "null", refused,
                                "reviewok", refused, "null"));
    }
}

TEST(Coach, EndsItsReplyToBadWords) {
    EXPECT_THAT(run_script("probe moves 2\nhint ponder\nreview depth\npuzzle seed\npuzzle difficulty odd\nreview\n"
                           "position fen " +
                           block_in_one + " moves d2-d1\nhint\n"),
                ElementsAre(error_with("takes nothing"), "null", error_with("are for go"), "null",
                            error_with("needs a number"), "reviewok", error_with("seed"), "null", error_with("'odd'"),
                            "null", "reviewok", error_with("the game is over"), "null"));
}

TEST(Coach, ProbesWhatIsBuiltInAndCountsRepetitions) {
    const std::string lost = "position fen WW.W..../...B..B./..B...W. b 0 0 0 moves b2-d2 c3-c4 d2-b2 c4-c3";
    EXPECT_THAT(
        run_script("position fen " + mill_in_one + " w 0 0 0\nprobe\nprobe moves\n" + lost +
                   " b2-d2 c3-c4 d2-b2 c4-c3\nprobe\n"),
        ElementsAre("probe win 1", HasSubstr(R"("result":"win","plies_to_mill":1,"plies_to_end":1,"exact":true)"),
                    "probe draw"));
}

TEST(Coach, HintsAndReviewsTheLastTurn) {
    EXPECT_THAT(
        run_script("position fen " + block_in_one + "\nhint depth 3\n" + load(annotated) + "review last depth 1\n"),
        ElementsAre(AllOf(StartsWith(R"({"move":"d2-d1","reason":")"), EndsWith(R"("exact":true})")),
                    AllOf(HasSubstr(R"("ply":2,"played":"f4")"), HasSubstr(R"("comment":"second")")), "reviewok"));
}

TEST(Coach, APuzzleRepeatsWithItsSeedAndLeavesTheGame) {
    const std::string puzzle = "puzzle goal draw seed 3 difficulty easy\n";
    const Lines lines = run_script("move d6\n" + puzzle + puzzle + "fen\n");
    ASSERT_EQ(lines.size(), 3U);
    EXPECT_THAT(lines, ElementsAre(AllOf(HasSubstr(R"("goal":"draw")"), HasSubstr(R"("difficulty":"easy")")), lines[0],
                                   "fen ......../.W....../........ b 8 9 1"));
}

TEST(Coach, ObeysStopAndAnswersIsReadyMeanwhile) {
    Conversation talk;
    talk.send("position startpos moves d6 f4 b4 d2 a1 g7 c3 e5 a7 g1 c5 e3\nreview movetime 99000\nisready\n");
    EXPECT_THAT(talk.until("readyok"), ElementsAre("readyok"));
    talk.send("stop\nhint infinite\n");
    EXPECT_THAT(talk.until("reviewok"), ElementsAre("reviewok"));
    talk.send("stop\n");
    EXPECT_THAT(talk.until("{"), ElementsAre(AllOf(HasSubstr("stopped"), EndsWith(R"("exact":false})"))));
}

}  // namespace
}  // namespace merel::test
