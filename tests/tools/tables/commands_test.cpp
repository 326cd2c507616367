#include <thread>

#include "engine/tables/solver/output_folder.hpp"
#include "tests/tools/program_test.hpp"
#include "tools/tables/progress.hpp"

namespace merel::test {
namespace {

using namespace testing;

const std::string won_ending = "position fen WW.W..../...B..B./..B..... w 0 0 0\n";

TEST_F(TableCommands, TheEngineFindsTheSystemsTablesIfTheUserHasNone) {
    const std::string system = (folder.path() / "system").string();
    const std::string set_folders = "export XDG_DATA_DIRS=relative:/absent:" + system;
    ASSERT_EQ(merel("solve --max-stones 6 --out " + system + "/merel/tables", "", set_folders), 0) << output;
    merel("", won_ending + "probe\n", set_folders);
    EXPECT_EQ(output, "probe win 1\n");
    EXPECT_EQ(merel("verify --sample 0", "", set_folders), 0);
    ASSERT_EQ(merel("solve --max-stones 6", "", set_folders), 0);
    merel("", "uci\n", set_folders);
    EXPECT_THAT(output, HasSubstr("default " + tables.string()));
}

TEST_F(TableCommands, TheEngineFindsWhatSolveWrites) {
    // No endings are built in for these rules.
    const std::string unusual = " --variant twelve --flying off";
    merel(unusual, won_ending + "probe\n");
    EXPECT_EQ(output, "probe unknown\n");
    ASSERT_EQ(merel("solve --max-stones 6"), 0) << output;
    EXPECT_THAT(output, HasSubstr(tables.string() + " holds 1 table"));
    merel("", won_ending + "probe\nsetoption UCI_ShowWDL true\ngo\n");
    EXPECT_THAT(output, AllOf(HasSubstr("probe win 1\n"), HasSubstr("mate 1 wdl 1000 0 0"), HasSubstr(" tbhits "),
                              HasSubstr("bestmove g4-g7x")));
    expect("verify", 0, HasSubstr("OK: checked 1 table"));
    expect("solve --max-stones 6", 0, HasSubstr("Nothing is left to solve"));

    merel("", "setoption Flying false\n" + won_ending + "probe\nprobe\n");
    EXPECT_THAT(output, MatchesRegex("info string [^\n]*other rules[^\n]*\nprobe win 1\nprobe win 1\n"));

    ASSERT_EQ(merel("solve --max-stones 6" + unusual), 0) << output;
    merel(unusual, won_ending + "probe\n");
    EXPECT_EQ(output, "probe win 1\n");
}

TEST_F(TableCommands, ADamagedTableIsNamedAndWrittenAgain) {
    ASSERT_EQ(merel("solve --max-stones 6"), 0) << output;
    const std::string sound = read_file(smallest);
    std::filesystem::resize_file(smallest, sound.size() / 2);
    const auto names_it = HasSubstr(smallest.string() + " is truncated");
    expect("verify", 1, AllOf(names_it, HasSubstr("FAILED")));
    merel("", won_ending + "go depth 1\nprobe\n");
    EXPECT_THAT(output, AllOf(names_it, HasSubstr("bestmove g4-g7x"), HasSubstr("probe win 1")));
    EXPECT_EQ(merel("solve --max-stones 6"), 0);
    EXPECT_THAT(output, names_it);
    EXPECT_TRUE(read_file(smallest) == sound);
}

TEST_F(TableCommands, AStrayCopyIsLeftToTheUser) {
    std::filesystem::create_directories(tables);
    const std::filesystem::path stray = tables / "fly-50-3v3 (1).mtb";
    write_file(stray, "a copy");
    expect("verify", 1, AllOf(HasSubstr(stray.string()), HasSubstr("rename or remove it")));
}

TEST_F(TableCommands, AnInterruptedSolveSaysSoAndGoesOn) {
    {
        Spawned solve{{merel_program().string(), "solve", "--out", tables.string(), "--max-stones", "10"},
                      make_pipe().read_end};
        for (int waits = 0; waits < 60'000 && !std::filesystem::exists(smallest); ++waits) {
            std::this_thread::sleep_for(std::chrono::milliseconds{1});
        }
        solve.signal(SIGTERM);
        while (const auto line = solve.output().next_line()) output += *line;
        EXPECT_THAT(output, HasSubstr("interrupted. Finished tables are kept"));
    }
    const auto written = std::filesystem::last_write_time(smallest);
    expect("solve --max-stones 7", 0, Not(HasSubstr("is not used")));
    EXPECT_EQ(std::filesystem::last_write_time(smallest), written);
    EXPECT_EQ(merel("verify"), 0) << output;
}

TEST_F(TableCommands, AnInterruptedVerifySaysSo) {
    copy_smallest();
    Spawned verify{{merel_program().string(), "verify", tables.string(), "--all", "--threads", "1"},
                   make_pipe().read_end};
    verify.output().await("[");
    verify.signal(SIGTERM);
    EXPECT_THAT(verify.output().last_line(), HasSubstr("interrupted"));
}

TEST_F(TableCommands, AFullDiskLeavesNoFile) {
    EXPECT_EQ(merel("solve --max-stones 6", "", "ulimit -f 10"), 1);
    EXPECT_THAT(output, HasSubstr("cannot write " + smallest.string()));
    EXPECT_TRUE(std::filesystem::is_empty(tables));
}

TEST_F(TableCommands, AFolderThatTakesNoFileIsRefusedBeforeTheWork) {
    if (!std::filesystem::exists("/proc/self")) GTEST_SKIP() << "no folder that even root cannot write to";
    expect("solve --max-stones 6 --tables /proc/self", 1,
           AllOf(HasSubstr("cannot write /proc/self"), Not(HasSubstr("Solving"))));
}

TEST_F(TableCommands, ASecondSolveInAFolderIsRefused) {
    const merel::tables::OutputFolder first{tables};
    expect("solve --max-stones 6", 1, HasSubstr("another merel solve is writing to " + tables.string()));
    EXPECT_TRUE(std::filesystem::is_empty(tables));
}

TEST_F(TableCommands, WrongCallsSayWhy) {
    expect("solve --max-stones 5", 2, HasSubstr("--max-stones"));
    expect("verify --all --sample 3", 2, HasSubstr("not both"));
    expect("verify", 1, HasSubstr("there are no tables in " + tables.string()));
}

TEST(TableTools, ProgressShowsTheTimeLeft) {
    EXPECT_EQ(progress_text(merel::tables::TableId{7, 8, 15}, 0.25, std::chrono::minutes{1}),
              "[#####---------------]  25%  3:00 left  7 against 8, ply 15");
    EXPECT_EQ(duration_text(std::chrono::seconds{3723}), "1:02:03");
}

}  // namespace
}  // namespace merel::test
