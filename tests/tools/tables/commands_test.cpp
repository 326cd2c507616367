#include <thread>

#include "engine/tables/solver/output_folder.hpp"
#include "tests/tools/tables/table_command.hpp"
#include "tools/tables/progress.hpp"

namespace merel::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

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
    merel("", won_ending + "probe\n");
    EXPECT_EQ(output, "probe unknown\n");
    ASSERT_EQ(merel("solve --max-stones 6"), 0) << output;
    EXPECT_THAT(output, HasSubstr(tables.string() + " holds 1 table"));
    merel("", won_ending + "probe\nsetoption UCI_ShowWDL true\ngo\nposition startpos\nprobe\n");
    EXPECT_THAT(output, AllOf(HasSubstr("probe win 1\n"), HasSubstr("mate 1 wdl 1000 0 0"), HasSubstr(" tbhits "),
                              HasSubstr("bestmove g4-g7x"), HasSubstr("probe unknown\n")));
    EXPECT_EQ(merel("verify"), 0);
    EXPECT_THAT(output, HasSubstr("OK: checked 1 table"));
    EXPECT_EQ(merel("solve --max-stones 6"), 0);
    EXPECT_THAT(output, HasSubstr("Nothing is left to solve"));

    merel("", "setoption Flying false\n" + won_ending + "probe\nprobe\n");
    EXPECT_THAT(output, testing::MatchesRegex("info string [^\n]*other rules[^\n]*\nprobe unknown\nprobe unknown\n"));
}

TEST_F(TableCommands, ADamagedTableIsNamedAndWrittenAgain) {
    ASSERT_EQ(merel("solve --max-stones 6"), 0) << output;
    const std::string sound = read_file(smallest);
    std::filesystem::resize_file(smallest, sound.size() / 2);
    const auto names_it = HasSubstr(smallest.string() + " is truncated");
    EXPECT_EQ(merel("verify"), 1);
    EXPECT_THAT(output, AllOf(names_it, HasSubstr("FAILED")));
    merel("", won_ending + "go depth 1\nprobe\n");
    EXPECT_THAT(output, AllOf(names_it, HasSubstr("bestmove g4-g7x"), HasSubstr("probe unknown")));
    EXPECT_EQ(merel("solve --max-stones 6"), 0);
    EXPECT_THAT(output, names_it);
    EXPECT_TRUE(read_file(smallest) == sound);
}

TEST_F(TableCommands, AStrayCopyIsLeftToTheUser) {
    std::filesystem::create_directories(tables);
    const std::filesystem::path stray = tables / "fly-50-3v3 (1).mtb";
    write_file(stray, "a copy");
    EXPECT_EQ(merel("verify"), 1);
    EXPECT_THAT(output, AllOf(HasSubstr(stray.string()), HasSubstr("rename or remove it")));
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
    EXPECT_EQ(merel("solve --max-stones 7"), 0);
    EXPECT_THAT(output, Not(HasSubstr("is not used")));
    EXPECT_EQ(std::filesystem::last_write_time(smallest), written);
    EXPECT_EQ(merel("verify"), 0) << output;
}

TEST_F(TableCommands, AFullDiskLeavesNoFile) {
    EXPECT_EQ(merel("solve --max-stones 6", "", "ulimit -f 10"), 1);
    EXPECT_THAT(output, HasSubstr("cannot write " + smallest.string()));
    EXPECT_TRUE(std::filesystem::is_empty(tables));
}

TEST_F(TableCommands, AFolderThatTakesNoFileIsRefusedBeforeTheWork) {
    if (!std::filesystem::exists("/proc/self")) GTEST_SKIP() << "no folder that even root cannot write to";
    EXPECT_EQ(merel("solve --max-stones 6 --tables /proc/self"), 1);
    EXPECT_THAT(output, AllOf(HasSubstr("cannot write /proc/self"), Not(HasSubstr("Solving"))));
}

TEST_F(TableCommands, ASecondSolveInAFolderIsRefused) {
    const merel::tables::OutputFolder first{tables};
    EXPECT_EQ(merel("solve --max-stones 6"), 1);
    EXPECT_THAT(output, HasSubstr("another merel solve is writing to " + tables.string()));
    EXPECT_TRUE(std::filesystem::is_empty(tables));
}

TEST_F(TableCommands, WrongCallsSayWhy) {
    EXPECT_EQ(merel("solve --max-stones 5"), 2);
    EXPECT_THAT(output, HasSubstr("--max-stones"));
    EXPECT_EQ(merel("verify --all --sample 3"), 2);
    EXPECT_THAT(output, HasSubstr("not both"));
    EXPECT_EQ(merel("verify"), 1);
    EXPECT_THAT(output, HasSubstr("there are no tables in " + tables.string()));
}

TEST(TableTools, ProgressShowsTheTimeLeft) {
    EXPECT_EQ(progress_text({7, 8, 15}, 0.25, std::chrono::minutes{1}),
              "[#####---------------]  25%  3:00 left  7 against 8, ply 15");
    EXPECT_EQ(duration_text(std::chrono::seconds{3723}), "1:02:03");
}

}  // namespace
}  // namespace merel::test
