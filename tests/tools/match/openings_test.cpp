#include <set>

#include "engine/rules/symmetry.hpp"
#include "tests/tools/match/support.hpp"

namespace merel::match {
namespace {

class MatchOpenings : public MatchFixture {
protected:
    // Through the file that -openingsout writes.
    static std::vector<Record> book(const std::string& flags) {
        run("-openingsout file=out.pgn -openings " + flags);
        return games("out.pgn");
    }

    static Strings turns(const std::string& flags) {
        Strings found;
        for (const Record& record : book(flags)) found.push_back(to_text(record.game.moves()));
        return found;
    }

    static std::string fault(const std::string& flags) {
        return error_from([&] { return book(flags); });
    }
};

TEST_F(MatchOpenings, GeneratedOnesCoverEachClassOfSymmetryOnce) {
    // Through every image of every position, not through canonical(), which the generator uses.
    const auto least_image = [](const Position& position) {
        Key least = position.key();
        for (int s = 0; s < symmetry_count; ++s) least = std::min(least, transform(position, s).key());
        return least;
    };
    std::set<Key> classes;
    for (const Move first : legal_moves({}, {})) {
        const Position after = Position{}.after(first);
        for (const Move second : legal_moves(after, {})) classes.insert(least_image(after.after(second)));
    }
    for (const Record& record : book("generate=random plies=2 count=1000"))
        EXPECT_EQ(classes.erase(least_image(record.game.position())), 1);
    EXPECT_TRUE(classes.empty());
}

TEST_F(MatchOpenings, TheSeedFixesThem) {
    // As Merel 1.0 made them, and its stored matches need them.
    EXPECT_EQ(turns("generate=random plies=4 count=2"), (Strings{"b6 g1 a7 b4", "a7 d1 c3 e3"}));
    EXPECT_EQ(turns("generate=random plies=4 count=1 start=2"), Strings{"a7 d1 c3 e3"});
    EXPECT_NE(turns("generate=random count=5 -srand 7"), turns("generate=random count=5 -srand 8"));
}

TEST_F(MatchOpenings, SharpOnesAreLessLevelThanRandomOnes) {
    Searcher searcher{1};
    const auto is_level = [&](const Record& record) {
        return std::abs(searcher.run(record.game, {.nodes = 10'000}, {}).lines[0].score) < 30;
    };
    EXPECT_LT(std::ranges::count_if(book("generate=sharp count=16"), is_level),
              std::ranges::count_if(book("generate=random count=16"), is_level));
}

TEST_F(MatchOpenings, DrawnOnesNeedTables) {
    EXPECT_TRUE(has_text(fault("generate=random drawn=true count=1 tables=absent"), "run merel solve"));
}

TEST_F(MatchOpenings, AreWrittenAsPositionsAndMayBeFewerThanWanted) {
    EXPECT_FALSE(run("-openings generate=random plies=1 count=9 -openingsout file=few").succeeded);
    ASSERT_EQ(games("few").size(), 4);
    EXPECT_EQ(games("few")[3].game.start(), book("generate=random plies=1 count=4").at(3).game.current());
}

TEST_F(MatchOpenings, AFaultAfterTheCutIsNeverPlayed) {
    fs::copy(test::data_file("match/fault-past-plies.txt"), "book");
    EXPECT_EQ(turns("file=book plies=4"), (Strings{"c4 f4 c3 b6", "b2 d6 g4 c5"}));
    EXPECT_TRUE(has_text(fault("file=book plies=5"), "book:1: "));
}

TEST_F(MatchOpenings, ABookOfShortLinesIsNeverTakenForOneGame) {
    write_file("book", "d6 f4\nb4 d2\ng7 a1\n");
    EXPECT_TRUE(has_text(fault("file=book plies=2"), "--input-format"));
    EXPECT_EQ(turns("file=book plies=2 --input-format lines"), (Strings{"d6 f4", "b4 d2", "g7 a1"}));
}

TEST_F(MatchOpenings, EachMeetingGetsItsOwnAgainWhenTheyAreRepeated) {
    EXPECT_TRUE(play(mock("a") + mock("b") + mock("c") + "-each depth=1 -maxmoves 1 -games 3 -openings generate=random")
                    .succeeded);
    const auto records = games();
    ASSERT_EQ(records.size(), 9);
    const auto opening = [&](std::size_t game) { return records[game].game.history()[6]; };
    for (std::size_t game = 0; game < 3; ++game) {
        EXPECT_EQ(opening(game), opening(game + 3));
        EXPECT_NE(opening(game), opening(game + 6));
    }
}

TEST_F(MatchOpenings, FilesAreCutOrderedAndChecked) {
    write_file("book", "1. d6 f4 2. b4 *\r\n\r\n1. a1 a4 *\r\n\r\n1. g7 *\r\n");
    EXPECT_EQ(turns("file=book plies=2 start=3"), (Strings{"g7", "d6 f4", "a1 a4"}));
    EXPECT_TRUE(std::ranges::is_permutation(turns("file=book order=random"), turns("file=book")));
    for (const auto& [text, cause] : {std::pair{"1. d6 *\n\n1. d6 d6 *\n", "book:3: "},
                                      {"WW....../BBB...../........ w 0 0 0\n", "already over"},
                                      {"\n", "holds no game or position"}}) {
        write_file("book", text);
        EXPECT_TRUE(has_text(fault("file=book"), cause));
    }
}

}  // namespace
}  // namespace merel::match
