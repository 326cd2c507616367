#include <fmt/format.h>

#include "tests/tools/program_test.hpp"

// The other games, through the commands as a user runs them.
namespace merel::test {

using namespace testing;

using VariantCommands = ProgramTest;

TEST_F(VariantCommands, OneFolderHoldsSeveralGames) {
    copy_smallest();
    const std::string ending = " --position 'W......./W..B.B../..W...B. w 0 0 0' --format jsonl";
    ASSERT_EQ(merel("solve --variant twelve --max-stones 6 2>&1"), 0) << output;
    EXPECT_THAT(output, HasSubstr("1 table (")) << output;
    EXPECT_EQ(merel("verify --sample 50"), 0) << output;
    ASSERT_EQ(merel("tables --format csv"), 0);
    EXPECT_THAT(output, AllOf(HasSubstr(",nine,,,,,,\n"), HasSubstr(",twelve,loss,,,,,\n")));
    ASSERT_EQ(merel("probe --variant twelve" + ending), 0);
    EXPECT_THAT(output, HasSubstr(R"("result":"win","plies_to_mill":1,)"));
    ASSERT_EQ(merel("probe" + ending), 0);
    EXPECT_THAT(output, Not(HasSubstr(R"("plies_to_mill":1,)")));
}

TEST_F(VariantCommands, AnalysisReadsItsOwnRowsBackAndDrawsTheDiagonals) {
    const std::string game = "[Variant \"Twelve Men's Morris\"]\n1. a7 d6 2. b6 d5 3. c5xd5 *\n";
    ASSERT_EQ(merel("analyse --nodes 50 --format csv 2>/dev/null", game), 0);
    ASSERT_EQ(merel("analyse --nodes 50 --format pgn", std::string{output}), 0) << output;
    EXPECT_THAT(output, AllOf(HasSubstr("Twelve Men's Morris"), HasSubstr("c5xd5")));
    ASSERT_EQ(merel("analyse --nodes 50 --format svg --variant twelve --position d6"), 0);
    EXPECT_THAT(output, HasSubstr("diagonals"));
    ASSERT_EQ(merel("analyse --nodes 50 --format svg --variant lasker --position d6"), 0);
    EXPECT_THAT(output, Not(HasSubstr("diagonals")));
}

TEST_F(VariantCommands, AMatchTellsEachDialectItsGame) {
    for (const std::string variant : {"lasker", "twelve"}) {
        ASSERT_EQ(merel(fmt::format(R"(match -variant {0} -engine cmd="$0" name=a proto=gbgp -engine cmd="$0" name=b )"
                                    "proto=sanmill -each depth=2 -openings generate=random plies=4 -rounds 1 "
                                    "-pgnout file={0}.pgn",
                                    variant)),
                  0)
            << output;
        const std::string games = read_file(folder.path() / (variant + ".pgn"));
        EXPECT_THAT(games, HasSubstr(variant == "lasker" ? "Lasker Morris" : "Twelve Men's Morris"));
        EXPECT_THAT(games, Not(HasSubstr("illegal")));
    }
}

TEST_F(VariantCommands, PuzzlesThatNameNoGameAreOfTheOneGiven) {
    write_file(
        folder.path() / "puzzles.pgn",
        "[Puzzle \"win\"]\n[Difficulty \"easy\"]\n[FEN \"W......./W..B.B../.W....B. w 0 0 0\"]\n\n1. d5-c5xf4 *\n");
    ASSERT_EQ(merel("play puzzles.pgn --variant twelve", "d5-c5xf4\n"), 0) << output;
    EXPECT_THAT(output, AllOf(HasSubstr("White to move and win."), HasSubstr("solved 1 of 1"), Not(HasSubstr("Blue"))));
}

TEST_F(VariantCommands, TheTerminalSaysWhyATurnIsBarred) {
    const std::string call =
        "play --plain --two-players --variant morabaraba --position '" + std::string{running_mill} + "'";
    ASSERT_EQ(merel(call, "d6-d5xe3\na1-a4\nd5-d6\nrules\nquit\n"), 1) << output;
    EXPECT_THAT(output, AllOf(HasSubstr("d5-d6 is barred"), HasSubstr("Sorry, the stone on d5 has just closed a mill"),
                              HasSubstr("down to three stones")));
}

TEST_F(VariantCommands, TheTerminalTakesTwoStonesOneAfterTheOther) {
    const std::string call =
        "play --plain --two-players --double-mill two --position '" + std::string{double_mill} + "'";
    ASSERT_EQ(merel(call, "f6\na1\ne3\nhint\na1\nquit\n"), 1) << output;
    EXPECT_THAT(output, AllOf(HasSubstr("a1 is in a mill"), HasSubstr("Take a second"), HasSubstr("Hint: take "),
                              HasSubstr("closed two mills and took e3 and a1")));
    ASSERT_EQ(merel(call, "f6\nxe3xa1\nquit\n"), 0) << output;
    EXPECT_THAT(output, HasSubstr("took e3 and a1"));
}

TEST_F(VariantCommands, APositionsRowKeepsThePliesThatAreLeft) {
    const std::string position =
        " --tables none --max-plies 4 --position 'W......./WBWB.B../........ w 0 0 0 moves f6-a4 d6-a1' -o rows.jsonl";
    for (const std::string command : {"probe", "analyse"}) {
        ASSERT_EQ(merel(command + position), 0) << output;
        expect("probe --tables none --format jsonl rows.jsonl", 0,
               AllOf(HasSubstr(R"("result":"draw")"), HasSubstr(R"("max_plies":2)")));
    }
}

TEST_F(VariantCommands, SanmillsNameForARuleLeavesAnEngineInItsDialect) {
    ASSERT_EQ(merel("match -engine name=a -engine name=b -each nodes=50 option.MayRemoveMultiple=true -rounds 1 "
                    "-pgnout file=games.pgn"),
              0)
        << output;
    EXPECT_THAT(read_file(folder.path() / "games.pgn"),
                AllOf(HasSubstr("[DoubleMill \"two\"]"), Not(HasSubstr("illegal"))));
}

TEST_F(VariantCommands, WhatCannotBeSolvedOrCouldNeverEndIsRefused) {
    expect("solve --variant morabaraba --distances 2>&1", 2, HasSubstr("no --distances"));
    expect("solve --variant lasker --endgame-limit 10 2>&1", 2, HasSubstr("--count-placements off"));
    expect("match -engine name=a -engine name=b -each nodes=1 --no-mill-limit 0 --repetitions 0 2>&1", 2,
           HasSubstr("may never end"));
}

TEST_F(VariantCommands, AnotherGameIsRefusedByName) {
    for (const std::string command : {"", "solve", "play", "analyse", "probe", "perft 1"}) {
        expect(command + " --variant russian 2>&1", 2, HasSubstr("does not play 'russian'"));
    }
}

}  // namespace merel::test
