#include <sstream>

#include "tests/tools/match/support.hpp"
#include "tools/accuracy/suite.hpp"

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
    for (const char* const rows :
         {"\xEF\xBB\xBFGood\tnote\t\"Position\"\r\n\r\n\"B4  d6\" \tx\t..WBWB../......../........ w 7 7 4\r\n",
          "Hard openings\nnote,position,good\n\"a, b\",..WBWB../......../........ w 7 7 4,b4 d6",
          "position;good\n..WBWB../......../........ w 7 7 4;b4 d6"}) {
        const Suite suite = suite_of(rows);
        EXPECT_TRUE(suite.errors.empty());
        ASSERT_EQ(suite.problems.size(), 1);
        EXPECT_EQ(to_text(suite.problems[0].good), "b4 d6");
        EXPECT_EQ(suite.problems[0].phase, "placing");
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

}  // namespace
}  // namespace merel::accuracy
