#include <fmt/format.h>

#include "engine/eval/evaluator.hpp"
#include "protocol/session/go_command.hpp"
#include "tests/protocol/session/conversation.hpp"
#include "tests/support/fixtures.hpp"

namespace merel::test {
namespace {

using namespace testing;

TEST(Commands, TheHandshakeListsEveryOption) {
    const Lines lines = run_script("uci\n", {.table_path = "/some/tables"});
    EXPECT_THAT(lines.front(), StartsWith("id name Merel "));
    EXPECT_EQ(lines.back(), "uciok");
    EXPECT_THAT(lines, IsSupersetOf({"option name Flying type check default true",
                                     "option name NMoveRule type spin default 50 min 0 max 1000000",
                                     "option name CountPlacements type check default true",
                                     "option name Level type combo default max var easy var medium var hard var max",
                                     "option name Seed type spin default 0 min 0 max 2147483647",
                                     "option name TablePath type string default /some/tables",
                                     "option name Hash type spin default 16 min 1 max 1048576",
                                     "option name Threads type spin default 1 min 1 max 1024",
                                     "option name MultiPV type spin default 1 min 1 max 528",
                                     "option name Ponder type check default false",
                                     "option name Move Overhead type spin default 10 min 0 max 60000",
                                     "option name UCI_ShowWDL type check default false"}));
}

TEST(Commands, MovesAndStatusAgreeWithTheRuleCases) {
    for (const auto& row : read_table("rules.tsv")) {
        const std::string script =
            "setoption Flying " + row[1] + "\nposition fen " + row[2] + " moves " + row[3] + "\nstatus\nmoves\n";
        EXPECT_THAT(run_script(script),
                    ElementsAre(StartsWith("status " + row[4]), row[5].empty() ? "moves" : "moves " + row[5]))
            << row[0];
    }
}

TEST(Commands, StatusNamesTheEnding) {
    const std::string setup = "position fen " + mill_in_one;
    EXPECT_THAT(run_script(setup + " w 0 0 0 moves g4-g7xf4\nstatus\n" + setup + " w 0 0 50\nstatus\n" + setup +
                           " b 0 0 0 moves b2-d2 c3-c4 d2-b2 c4-c3 b2-d2 c3-c4 d2-b2 c4-c3\nstatus\nposition fen " +
                           block_in_one + " moves d2-d1\nstatus\n"),
                ElementsAre("status 1-0 two-stones", "status 1/2-1/2 no-mill", "status 1/2-1/2 repetition",
                            "status 1-0 blocked"));
}

TEST(Commands, UndoTakesBackWholeTurns) {
    EXPECT_THAT(run_script("position startpos moves d6 a7 g1 e3 b6 c4 F6 xE3\nfen\nundo\nfen\nucinewgame\nundo\n"),
                ElementsAre("fen B...W.../WWW...../.......B b 5 6 0", "fen B...W.../WW....../....B..B w 6 6 6",
                            error_with("no turn to undo")));
}

TEST(Commands, EvalSeesTheClock) {
    const std::string won = "position fen WW.W.W.W/..B...B./..B...B. w 0 0 ";
    const auto eval = [&](const std::string& clock) {
        return std::stoi(word_after(run_script(won + clock + "\neval\n").at(0), "eval"));
    };
    EXPECT_NE(eval("0"), eval("49"));
    EXPECT_EQ(eval("49"), Evaluator{}(game_from(won.substr(13) + "49").current(), {}));
}

TEST(Commands, PeopleGetABoardAnEvaluationAndHelp) {
    EXPECT_THAT(run_script("position startpos moves d6 g4\nd\n"),
                IsSupersetOf({"6  |   .-------W-------.   |", "4  .---.---.       .---.---B", "White to move"}));
    EXPECT_THAT(run_script("eval\n"), ElementsAre(line_like("eval -?[0-9]+ .*White.*")));
    EXPECT_THAT(run_script("position fen BB....../WWW...../........ b 0 0 0\neval\n"),
                ElementsAre("eval none (the game is over: 1-0, two-stones)"));
    EXPECT_THAT(run_script("help\n"), Contains(HasSubstr("go perft N")));
}

TEST(Commands, PerftCountsByFirstTurnAndIgnoresDraws) {
    const Lines lines = run_script("setoption NMoveRule 1\nposition startpos moves d6\ngo perft 4\n");
    EXPECT_THAT(lines, AllOf(SizeIs(24), Contains("a1: 9320")));
    // 23 * 22 * 21 * 20, and a second stone to take in each of 4 * 21 * 20 ways to a mill through d6.
    EXPECT_EQ(lines.back(), "Nodes searched: 214200");
    EXPECT_THAT(run_script("go perft 0\n"), ElementsAre("Nodes searched: 1"));
}

TEST(SetOption, TakesEverySpelling) {
    const std::string flight = "\nposition fen " + mill_in_one + " b 0 0 0 moves b2-g7\n";
    EXPECT_THAT(run_script(flight), IsEmpty());
    for (const std::string line : {"setoption name flying value false", "setoption FLYING Off",
                                   "setoption Flying value 0", "SetOption Name Flying Value FALSE"}) {
        EXPECT_THAT(run_script(line + flight), ElementsAre(error_with("g7 is not next to b2"))) << line;
    }
    EXPECT_THAT(
        run_script("setoption name Move Overhead value 30\nsetoption move overhead 30\nsetoption MoveOverhead 30\n"
                   "setoption name Clear Hash\nsetoption Level Easy\nsetoption Seed 12345678901234\n"
                   "setoption name TablePath value <empty>\nsetoption name TablePath value\n"),
        IsEmpty());
}

TEST(SetOption, AFolderKeepsItsSpacesAndAMissingOneIsMentioned) {
    const TemporaryFolder folder;
    const std::string path = (folder.path() / "My  Tables").string();
    const std::string script = "setoption name TablePath value " + path + "\nsetoption TablePath \"" + path + "\"\n";
    EXPECT_THAT(run_script(script), ElementsAre(HasSubstr("not a folder"), HasSubstr("not a folder")));
    std::filesystem::create_directory(path);
    EXPECT_THAT(run_script(script), IsEmpty());
}

TEST(SetOption, RulesApplyToThePositionAlreadySet) {
    EXPECT_THAT(run_script("position startpos moves d6 f4 b4\nsetoption NMoveRule 3\nstatus\n"
                           "setoption CountPlacements off\nstatus\nfen\n"),
                ElementsAre("status 1/2-1/2 no-mill", "status *", EndsWith(" b 7 8 0")));
}

TEST(SetOption, ForbiddingFlightKeepsTheBoardThatAFlightLedTo) {
    const Lines lines = run_script("position fen " + mill_in_one +
                                   " b 0 0 0 moves b2-g7 c3-c4\nfen\nsetoption Flying off\nfen\nmoves\n");
    ASSERT_THAT(lines, SizeIs(3));
    EXPECT_EQ(lines[0], lines[1]);
    EXPECT_EQ(lines[2], "moves e5-d5 e5-e4 f4-e4 f4-f2 f4-f6");
}

TEST(Go, InfoLinesHaveTheirFieldsInOrderAndLegalLines) {
    const Lines lines = run_script("setoption MultiPV 2\ngo depth 3\n");
    ASSERT_THAT(lines, SizeIs(7));
    for (const std::string& line : std::span{lines}.first(6)) {
        EXPECT_THAT(line, line_like("info depth [1-3] seldepth [0-9]+ multipv [12] score cp -?[0-9]+ nodes [0-9]+ "
                                    "nps [0-9]+ hashfull [0-9]+ time [0-9]+ pv( [a-g][1-7])+"));
        EXPECT_NO_THROW(static_cast<void>(game_from("", line.substr(line.find(" pv ") + 4))));
    }
    EXPECT_EQ(word_after(lines[6], "bestmove"), word_after(lines[4], "pv"));
    EXPECT_THAT(run_script("setoption UCI_ShowWDL on\ngo depth 1\n").front(),
                line_like(".* wdl( ?[0-9]+){3} nodes .*"));
}

TEST(Go, AFinishedGameHasNoMove) {
    EXPECT_THAT(run_script("position fen " + block_in_one + " moves d2-d1\ngo depth 3\n"),
                ElementsAre("bestmove none"));
}

TEST(Go, AnEmptyOrNegativeClockStillGetsATurn) {
    for (const std::string limits : {"movetime 0", "wtime 0 btime 0", "wtime -40 btime 900", "wtime 900 btime -40",
                                     "wtime 60 btime 60 movestogo 1", "nodes 0", "depth 0", "wtime 9 movestogo 0"}) {
        EXPECT_THAT(replies_to("go " + limits), ElementsAre(some_turn())) << limits;
    }
}

Limits limits_from(std::string_view text, Side mover) {
    const auto words = split_words(text);
    return limits_of(*parse_go(words), mover, Milliseconds{1000});
}

TEST(Go, TheMoverGetsItsOwnClockAndABareGoASecond) {
    const Limits black = limits_from("wtime 1 btime 2 winc 3 binc 4 movestogo 5", Side::black);
    EXPECT_EQ(black.clock.value_or(GameClock{}).remaining, Milliseconds{2});
    EXPECT_EQ(black.clock.value_or(GameClock{}).increment, Milliseconds{4});
    EXPECT_EQ(black.clock.value_or(GameClock{}).moves_to_go, 5);
    EXPECT_FALSE(black.move_time);
    for (const std::string_view text : {"", "searchmoves d6", "btime 5", "ponder"}) {
        EXPECT_EQ(limits_from(text, Side::white).move_time, Milliseconds{1000}) << text;
    }
    EXPECT_FALSE(limits_from("infinite", Side::white).move_time);
    EXPECT_EQ(limits_from("depth 99999999999", Side::white).depth, max_depth);
}

TEST(Go, EndsWithTheTurnThatThePositionCallsFor) {
    // What follows `position fen`, the limits, and patterns for the last `info` line and the turn.
    const std::vector<std::array<std::string, 4>> searches{
        {mill_in_one + " w 0 0 0", "wtime 6000000 btime 6000000", " score mate 1 .*", "g4-g7x.."},
        {mill_in_one + " w 0 0 0", "mate 1", " score mate 1 .*", "g4-g7x.."},
        {mill_in_one + " w 0 0 49", "depth 4", " score mate 1 .*", "g4-g7x.."},
        {mill_in_one + " b 0 0 0 moves b2-d2 c3-c4 d2-b2 c4-c3 b2-d2 c3-c4 d2-b2", "depth 4", " score mate 1 .*",
         "g4-g7x.."},
        {mill_in_one + " w 0 0 0", "searchmoves C3-C4 depth 3", "", "c3-c4.*"},
        {mill_in_one + " b 0 0 0", "depth 4", "", "..-g7.*"},
        {mill_in_one + " b 0 0 49", "depth 8", " score cp 0 .* pv ..-..", "..-.."},
        {block_in_one, "depth 4", "", "d2-d1"},
        {"WW.W.W.W/..B...B./..B..... b 0 0 0", "depth 6", " score mate -1 .*", "..-.*"},
    };
    for (const auto& [position, limits, info, turn] : searches) {
        const Lines lines = run_script(fmt::format("position fen {}\ngo {}\n", position, limits));
        EXPECT_THAT(Lines(lines.end() - 2, lines.end()),
                    ElementsAre(line_like("info .*" + info), line_like("bestmove " + turn)));
    }
}

}  // namespace
}  // namespace merel::test
