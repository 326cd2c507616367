#include "tests/protocol/session/conversation.hpp"
#include "tests/support/fixtures.hpp"

namespace merel::test {
namespace {

using namespace testing;

const std::string after_d6 = "fen ......../.W....../........ b 8 9 1";

TEST(BadInput, ARefusalNamesItsCauseAndChangesNothing) {
    const std::vector<std::pair<std::string, std::string>> refusals{
        {"position startpos moves d6 d6", "turn 2 of moves: 'd6' is illegal: d6 is occupied"},
        {"position startpos moves b6 a1 d6 g7 f6", "'f6' is illegal: it closes a mill"},
        {"position startpos moves d4", "'d4' is not a turn"},
        {"position fen " + block_in_one + " moves d2-d1 a7-d7", "the game is over"},
        {"position", "startpos, fen"},
        {"position hello", "'hello'"},
        {"position fen hello", "'hello' is not a position"},
        {"position fen", "not a position"},
        {"position startpos d6", "'d6' follows startpos"},
        {"position fen ......../......../........ w -1 9 0", "White's hand"},
        {"position fen WWWWWWWW/WW....../BBB..... w 0 0 0", "at most nine"},
        {"hello", "unknown command 'hello'"},
        {"f4", "position startpos moves f4"},
        {"undo 2", "takes nothing"},
        {"setoption", "needs an option"},
        {"setoption name Book File value 3", "no option 'Book File'"},
        {"setoption name Skill Level value 21", "Skill Level must be"},
        {"setoption Hash 0", "from 1 to"},
        {"setoption Hash 1e3", "'1e3'"},
        {"setoption Hash", "whole number"},
        {"setoption Threads 99999999999999999999", "from 1 to 1024"},
        {"setoption Flying maybe", "true or false"},
        {"setoption Level insane", "easy, medium, hard or max"},
        {"setoption TablePath a\x01z", "'a\\x01z'"},
        {std::string{"\0\xFF\x1B[2J", 6}, R"('\x00\xff\x1b[2J')"},
        {"\xFF\xFEu", "UTF-16"},
        {"setoption UCI_Variant russian", "does not play 'russian'"},
        {"setoption FullBoard win", "loss or draw"},
        {"move d6", "d6 is occupied"},
        {"move", "needs a turn"},
        {"move f4 b4", "'b4' follows"},
    };
    for (const auto& [line, cause] : refusals) {
        EXPECT_THAT(run_script("position startpos moves d6\n" + line + "\nfen\nisready\n"),
                    ElementsAre(error_with(cause), after_d6, "readyok"))
            << line;
    }
}

TEST(BadInput, ARefusedGoStillGetsItsBestmove) {
    for (const std::string limits : {"depth", "depth x", "depth -1", "movetime 1.5", "nodes 99999999999999999999",
                                     "mate 0", "searchmoves d9", "searchmoves", "searchmoves d6-d5", "perft 65"}) {
        EXPECT_THAT(run_script("go " + limits), ElementsAre(error_with(""), "bestmove none")) << limits;
    }
}

TEST(BadInput, AfterARefusedPositionNothingIsAnsweredUntilAnotherOrANewGame) {
    const auto refused = error_with("refused");
    for (const std::string cure : {"position startpos", "ucinewgame"}) {
        EXPECT_THAT(replies_to("position x\ngo infinite\nprobe\neval\nmove f4\n" + cure + "\ngo depth 1\n"),
                    ElementsAre(error_with("'x'"), refused, "bestmove none", refused, "probe unknown", refused,
                                "eval none", refused, some_turn()));
    }
}

TEST(BadInput, GoNamesAndSkipsUnknownWords) {
    for (const std::string words : {"depth 2 foo 3", "foo 3 depth 2", "searchmoves d6 f4 foo 3 depth 2"}) {
        const Lines lines = run_script("register later\ngo " + words);
        EXPECT_THAT(lines, ElementsAre("info string go skips what it does not know: 'foo 3'",
                                       StartsWith("info depth 1 "), StartsWith("info depth 2 "), some_turn()))
            << words;
    }
}

TEST(BadInput, AHashThatTheMachineCannotGiveLeavesTheOldOne) {
    EXPECT_THAT(replies_to("setoption Hash 2\nsetoption Hash 1048576\ngo depth 2\n"),
                ElementsAre(error_with("stays at 2"), some_turn()));
}

TEST(BadInput, UntidyTextReadsLikeCleanText) {
    for (const std::string script :
         {"\xEF\xBB\xBFposition startpos moves d6\r\n\r\nfen\r\n", "\t position\tstartpos   moves D6 \n \n fen",
          "position startpos moves d6\rfen\r", "POSITION STARTPOS MOVES D6\n# a note\nFEN\n"}) {
        Conversation engine;
        for (const char& byte : script) engine.send({&byte, 1});
        EXPECT_THAT(engine.end_input(), ElementsAre(after_d6)) << script;
    }
}

TEST(BadInput, ALongLineIsRefusedOnceBrieflyAndBeforeItEnds) {
    Conversation engine;
    const std::string megabyte(std::size_t{1} << 20, 'a');
    engine.send(megabyte);
    engine.send("a");
    EXPECT_THAT(engine.until("info"), ElementsAre(AllOf(error_with("too long"), SizeIs(Lt(150U)))));
    engine.send(megabyte);
    engine.send("quit\nisready\n");
    EXPECT_THAT(engine.end_input(), ElementsAre("readyok"));
}

TEST(BadInput, ALongPositionOrGoIsARefusedOne) {
    const std::string padding(100, ' ');
    EXPECT_THAT(run_script("go" + padding + "\nposition startpos" + padding + "\ngo\nquit" + padding + "\nisready" +
                               padding.substr(7) + '\n',
                           {.max_line_bytes = 100}),
                ElementsAre(error_with("too long"), "bestmove none", error_with("too long"), error_with("refused"),
                            "bestmove none", error_with("too long"), "readyok"));
}

}  // namespace
}  // namespace merel::test
