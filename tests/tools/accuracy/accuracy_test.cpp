#include <sstream>

#include "tests/tools/match/support.hpp"
#include "tools/accuracy/attempts.hpp"

namespace merel::accuracy {
namespace {

Suite suite_of(const std::string& text) {
    std::istringstream input{text};
    return read_suite(input, {});
}

TEST(AccuracySuite, ReadsEveryRowOfTheCriticalPositions) {
    const Suite suite = suite_of(test::read_file(test::data_file("critical.tsv")));
    EXPECT_TRUE(suite.errors.empty());
    EXPECT_EQ(suite.problems.size(), test::read_table("critical.tsv").size());
}

TEST(AccuracySuite, ReadsFilesAsSpreadsheetsSaveThem) {
    const Suite suite =
        suite_of("\xEF\xBB\xBFGood\tnote\t\"Position\"\r\n\r\n\"B4  d6\" \tx\t..WBWB../......../........ w 7 7 4\r\n");
    ASSERT_EQ(suite.problems.size(), 1);
    EXPECT_EQ(to_text(suite.problems[0].good), "b4 d6");
    EXPECT_EQ(suite.problems[0].phase, "placing");
}

TEST(AccuracySuite, ReadsCommasAndSemicolonsUnderATitle) {
    for (const char* const rows : {"note,position,good\n\"a, b\",..WBWB../......../........ w 7 7 4,b4 d6",
                                   "position;good\n..WBWB../......../........ w 7 7 4;b4 d6"}) {
        const Suite suite = suite_of(std::string{"Hard openings\n"} + rows);
        EXPECT_TRUE(suite.errors.empty());
        ASSERT_EQ(suite.problems.size(), 1);
        EXPECT_EQ(to_text(suite.problems[0].good), "b4 d6");
    }
}

TEST(AccuracySuite, ABadRowCostsOnlyItself) {
    const std::string start = "......../......../........ w 9 9 0";
    const Suite suite = suite_of(start + " placing draw d6\n" + start + "\tplacing\tdraw\td6-d5\nhello\t\t\td6\n" +
                                 start + "\tplacing\tdraw\td6");
    EXPECT_EQ(suite.problems.size(), 1);
    ASSERT_EQ(suite.errors.size(), 3);
    EXPECT_TRUE(match::has_text(suite.errors[0], "1: the row has no good turns"));
    EXPECT_TRUE(match::has_text(suite.errors[1], "2: 'd6-d5' is illegal"));
}

TEST(AccuracyMarks, CountWrongTurnsAndFaultsByPhase) {
    // The mock closes a mill if it can, and otherwise takes the first free point, a7.
    const Suite suite = suite_of(
        "......../......../........ w 9 9 0\tplacing\tdraw\ta7 d6\n"
        "......../......../........ w 9 9 0\tplacing\tdraw\td6\n"
        "WW.W..../...B..B./..B...W. w 0 0 0\tsliding\twin\tg4-g7xf4 g4-g7xb2 g4-g7xe5\n");
    const auto errors = [&](const char* habit, const char* dialect) {
        std::ostringstream ignored;
        Console console{ignored, ignored};
        const match::Player player{.engine = match::mock_spec(habit, dialect), .limits = {.depth = 1}};
        std::string text;
        for (const PhaseScore& found :
             score_by_phase(suite.problems, attempt_all(player, suite.problems, {}, 2, console))) {
            text += found.phase + " " + std::to_string(found.errors) + "/" + std::to_string(found.positions) + " ";
        }
        return text;
    };
    EXPECT_EQ(errors("", "uci"), "all 1/3 placing 1/2 sliding 0/1 ");
    EXPECT_EQ(errors("", "sanmill"), "all 1/3 placing 1/2 sliding 0/1 ");
    EXPECT_EQ(errors("exit", "uci"), "all 3/3 placing 2/2 sliding 1/1 ");
}

}  // namespace
}  // namespace merel::accuracy
