#include "protocol/notation/row_writer.hpp"

#include <gtest/gtest.h>

#include <vector>

#include "tests/support/fixtures.hpp"

namespace merel {
namespace {

std::string sample_row(RowFormat format, bool names_only = false) {
    std::string text;
    RowWriter row{text, format, names_only};
    row.add_text("name", " =\"Zoë\";\n");
    row.add_number("score", -3);
    row.add_if(false, [&] { row.add_bool("hidden", true); });
    row.add_moves("pv", test::game_from("", "d6 f4").moves());
    row.add_game({});
    row.end("");
    return text;
}

TEST(RowWriter, SpellsTheSameFieldsInBothFormats) {
    EXPECT_EQ(sample_row(RowFormat::jsonl),
              R"({"name":" =\"Zoë\";\n","score":-3,"pv":["d6","f4"],"variant":"nine","full_board":null})");
    EXPECT_EQ(sample_row(RowFormat::csv), R"("' =""Zoë""; ",-3,,d6 f4,nine,)");
    EXPECT_EQ(sample_row(RowFormat::csv, true), "name,score,hidden,pv,variant,full_board");
}

TEST(RowWriter, NestsObjects) {
    std::string text;
    RowWriter row{text, RowFormat::jsonl};
    row.add_object("empty", [](RowWriter&) {});
    row.add_objects("list", std::vector{1, 2}, [](RowWriter& object, int number) { object.add_number("n", number); });
    row.end();
    EXPECT_EQ(text, "{\"empty\":{},\"list\":[{\"n\":1},{\"n\":2}]}\n");
}

}  // namespace
}  // namespace merel
