#include "protocol/record/pgn_writer.hpp"
#include "tests/tools/analyse/support.hpp"

namespace merel::analyse {
namespace {

using AnalyseCommand = ShellTest;

TEST_F(AnalyseCommand, JsonLinesForPositionsGamesAndFaults) {
    const std::string finished = "WWW...../B.B...../........ b 0 0 0";
    EXPECT_EQ(
        shell("analyse --format jsonl - absent", blunder_setup + "\nW w 9 9 0\n" + finished + "\n" + blunder_game), 1);
    const auto row = rows();
    ASSERT_EQ(row.size(), 6U);
    EXPECT_EQ(row[0].at("position"), blunder_setup);
    EXPECT_TRUE(row[0].at("bestmove").get<std::string>().ends_with("-g7"));
    EXPECT_FALSE(row[0].contains("played"));
    EXPECT_EQ(row[1].at("line"), 2);
    EXPECT_TRUE(row[1].contains("error"));
    EXPECT_TRUE(row[2].at("bestmove").is_null());
    EXPECT_EQ(row[2].at("status"), "1-0 two-stones");
    EXPECT_EQ(row[3].at("played"), "b2-d2");
    EXPECT_EQ(row[3].at("lost_here"), true);
    EXPECT_EQ(row[4].at("mate"), 1);
    EXPECT_TRUE(contains(err, "<stdin>:2: error: the board 'W'")) << err;
    EXPECT_TRUE(contains(err, "absent: error: cannot be read: No such file")) << err;
}

TEST_F(AnalyseCommand, AnswersAPositionBeforeTheInputEnds) {
    EXPECT_EQ(shell("mkfifo ask answer; analyse --format jsonl <ask >answer & exec 3>ask 4<answer; cat >&3; "
                    "timeout 60 head -n 1 <&4 || exit 9; exec 3>&-; wait",
                    blunder_setup + "\n"),
              0);
    EXPECT_EQ(rows().size(), 1U);
}

TEST_F(AnalyseCommand, ResultsDependOnNeitherThreadsNorNeighbours) {
    std::mt19937_64 random{3};
    std::string games;
    for (int round = 0; round < 3; ++round) games += to_pgn({test::random_game(random, 30)});
    EXPECT_EQ(shell("analyse in in --format jsonl --threads 1 | tee alone && analyse in in --format jsonl --threads 4 "
                    "| cmp - alone",
                    games),
              0);
    const auto row = rows();
    ASSERT_EQ(row.size(), 6U * 30);
    EXPECT_EQ(row[20].at("nodes"), row[3 * 30 + 20].at("nodes"));
}

TEST_F(AnalyseCommand, TableAndCsv) {
    EXPECT_EQ(shell("analyse in && analyse in -o out.csv && cat out.csv", blunder_game), 0);
    EXPECT_TRUE(contains(out, "b2-d2??")) << out;
    EXPECT_TRUE(contains(out, "<- lost here"));
    EXPECT_TRUE(contains(out, "\nfile,line,entry,position,bestmove,"));
    EXPECT_TRUE(contains(out, "\nin,1,1," + blunder_setup + ","));
}

TEST_F(AnalyseCommand, ChoosesTheEntryAndThePly) {
    EXPECT_EQ(shell("analyse --format svg --entry 2 --ply 1", "1. d6 *\n" + blunder_game), 0);
    EXPECT_TRUE(contains(out, "White to move. Best is g4-g7x")) << out;
    EXPECT_EQ(shell("analyse --format svg", blunder_game + blunder_game), 0);
    EXPECT_TRUE(contains(out, "White wins: Black has only two"));
    EXPECT_TRUE(contains(err, "--entry"));
    EXPECT_EQ(shell("analyse --format jsonl --position 'd6 f4' --flying off"), 0);
    EXPECT_EQ(rows().at(0).at("position"), "......../.W.B..../........ w 8 8 2");
}

TEST_F(AnalyseCommand, MultiPvAndReasonsInRowsAndPictures) {
    EXPECT_EQ(shell("analyse --format jsonl --multipv 4", blunder_game), 0);
    const nlohmann::json row = rows().at(0);
    ASSERT_EQ(row.at("lines").size(), 4U);
    EXPECT_EQ(row.at("lines")[0].at("pv"), row.at("pv"));
    EXPECT_EQ(row.at("lines")[3].at("result"), "loss");
    EXPECT_EQ(row.at("motifs"), nlohmann::json::array({"stone_lost", "two_stones"}));
    EXPECT_EQ(row.at("punishment").size(), 1U);
    EXPECT_EQ(shell("analyse --format svg --ply 0 --multipv 2", blunder_game), 0);
    EXPECT_TRUE(contains(out, ">2: ")) << out;
    EXPECT_TRUE(contains(out, "Played: b2-d2?? It leaves a mill open"));
}

TEST_F(AnalyseCommand, PuzzlesGoFromOneSubcommandToTheNext) {
    EXPECT_EQ(
        shell("merel puzzles --count 2 --max-stones 6 --seed 1 -o p.pgn && merel play p.pgn", "solution\n\nnext\n"), 0)
        << err;
    EXPECT_TRUE(contains(out, "Puzzle 2 of 2")) << out;
    EXPECT_TRUE(contains(out, "You solved 0 of 2 puzzles"));
    EXPECT_EQ(shell("merel puzzles in --player Nobody", blunder_game), 1);
    EXPECT_TRUE(contains(err, "no game has the player 'Nobody'")) << err;
    EXPECT_EQ(shell("merel puzzles --variant twelve --flying off"), 1);
    EXPECT_TRUE(contains(err, "no such puzzles; merel solve --flying off --variant twelve")) << err;
    EXPECT_EQ(shell("merel puzzles in -o in", blunder_game), 2);
}

TEST_F(AnalyseCommand, UsersTextStaysTextInEveryFormat) {
    const std::string turner = "\xE2\x80\xAE";  // turns the text after it round
    const std::string unsafe = turner + "\x1B[2J";
    const std::string input = "[White \"=1+1,\\\"<b>&\"]\n[Black \"" + unsafe + "\"]\n[Event \"" + unsafe + "\"]\n{" +
                              unsafe + "} 1. d6 {</template><b>" + unsafe + "} *\n\n[Variant \"x" + unsafe +
                              "\"]\n1. d6 *\n";
    const std::string markup = "=1+1,&quot;&lt;b&gt;&amp;";
    const std::vector<std::pair<std::string, std::string>> cases{
        {"analyse --format table", "=1+1,\"<b>&"},
        {"analyse --format csv", R"(,"'=1+1,""<b>&",)"},
        {"analyse --format jsonl", R"("white":"=1+1,\"<b>&")"},
        {"analyse --format pgn", R"([White "=1+1,\"<b>&"])"},
        {"analyse --format html", markup},
        {"analyse --format svg", markup},
        {"merel probe", "1. d6"},
        {"merel probe --format csv", ",d6,"},
        {"merel puzzles --nodes 99", "error: "},
    };
    const std::string copy = "cp in a" + turner + "b; ";
    for (const auto& [command, expected] : cases) {
        shell(copy + command + " a*b 2>&1", input);
        EXPECT_TRUE(contains(out, expected)) << command << ": " << out;
        EXPECT_FALSE(contains(out, turner) || contains(out, "\x1B")) << command << ": " << out;
        EXPECT_FALSE(expected == markup && (contains(out, "<b>&") || contains(out, "</template><b>"))) << command;
    }
}

TEST_F(AnalyseCommand, RefusesAnOutputBeforeItReads) {
    for (const std::string command : {"analyse", "probe", "puzzles"}) {
        // Nobody writes to the pipe, so a command that read first would wait for ever.
        const std::string waiting = "mkfifo ask; timeout 60 merel " + command + " ask -o ";
        EXPECT_EQ(shell(waiting + "absent/x"), 1);
        EXPECT_TRUE(contains(err, "cannot write to absent/x")) << err;
        EXPECT_EQ(shell(waiting + (command == "analyse" ? "x.xlsx" : "x.HTML")), 2);
        EXPECT_TRUE(contains(err, "this command writes no .")) << err;
    }
}

TEST_F(AnalyseCommand, ReadsItsOwnRowsBack) {
    const std::string input = blunder_setup + "\n[White \"=a, \\\"b\\\"\"]\n[Flying \"false\"]\n[NMoveRule \"30\"]\n" +
                              "1. d6 {why; not} f4 2. b4 *\n1. d6 *\n" + blunder_game;
    const auto without_places = [&] {
        auto all = rows();
        for (auto& row : all) row["file"] = row["line"] = nullptr;
        return all;
    };
    ASSERT_EQ(shell("analyse --format jsonl", input), 0) << err;
    const auto first = without_places();
    ASSERT_EQ(first.size(), 7U);
    EXPECT_EQ(first[1].at("flying"), false);
    for (const std::string format : {"jsonl", "csv", "jsonl --multipv 3", "csv --multipv 3"}) {
        EXPECT_EQ(shell("analyse --format " + format + " | analyse --format jsonl", input), 0) << err;
        EXPECT_EQ(without_places(), first) << format;
    }
}

TEST_F(AnalyseCommand, NotesWhatItLeavesOutAndOffersSanmillsFen) {
    EXPECT_EQ(shell("analyse -q", "1. d6 a7 2. g1 e3 3. b6 c4\n4. f6 *\n\nIs d6 any good?"), 0);
    EXPECT_TRUE(contains(err, "<stdin>:2: note: the last turn, 'f6'")) << err;
    EXPECT_TRUE(contains(err, "<stdin>:4: note: 'Is d6"));
    EXPECT_EQ(shell("analyse --format pgn --fen-format sanmill", blunder_game), 0);
    EXPECT_TRUE(contains(out, " b m s 4 0 3 0 0 0 0 0 0 0 0 0 10\"]")) << out;
}

TEST_F(AnalyseCommand, ARunThatAnalysesNothingLeavesTheOldFile) {
    test::write_file(folder.path() / "old.csv", "old");
    EXPECT_EQ(shell("analyse absent -o old.csv; analyse absent -o new.html; ls -A"), 0);
    EXPECT_EQ(file("old.csv"), "old");
    EXPECT_EQ(out, "err\nin\nold.csv\nout\n");
}

TEST_F(AnalyseCommand, RefusesWithTheCause) {
    const std::vector<std::tuple<std::string, int, std::string>> cases{
        {"--format xml", 2, "table or jsonl"},
        {"--multipv 0", 2, "--multipv"},
        {"--tables absent", 2, "not a folder"},
        {"in -o ./in", 2, "write over"},
        {"--entry 2", 1, "no entry 2"},
        {"--ply 3", 1, "past the game's end"},
        {".", 1, "Is a directory"},
        {"-o in", 2, "write over"},
        {"--fen-format x", 2, "merel or sanmill"},
        {"/dev/null", 1, "no game or position"},
        {"--resume", 2, "--output"},
        {"--shard 3/2", 2, "K from 1 to N"},
        {"--shard 1/2 --format svg", 2, "only one entry"},
        {"x.part -o x", 2, "write over"},
        {"-o absent/out", 1, "cannot write"},
    };
    for (const auto& [arguments, status, cause] : cases) {
        EXPECT_EQ(shell("analyse " + arguments, blunder_game), status) << arguments;
        EXPECT_TRUE(contains(err, cause)) << arguments << ": " << err;
        EXPECT_EQ(test::read_file(folder.path() / "in"), blunder_game);
    }
}

}  // namespace
}  // namespace merel::analyse
