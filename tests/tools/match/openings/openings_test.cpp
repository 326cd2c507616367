#include <set>

#include "engine/rules/symmetry.hpp"
#include "tests/tools/match/support.hpp"

namespace merel::match {
namespace {

using MatchOpenings = MatchFixture;

Strings first_openings(const OpeningSource& source, int count, std::uint64_t seed = 1) {
    Openings openings{source, ReadOptions{Rules{}}, seed};
    Strings found;
    for (int index = 0; index < count; ++index) found.push_back(to_text(openings.at(index).moves()));
    return found;
}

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
    OpeningGenerator generator{{.plies = 2}, {}, 1};
    while (const auto game = generator.next()) EXPECT_EQ(classes.erase(least_image(game->position())), 1);
    EXPECT_TRUE(classes.empty());
}

TEST_F(MatchOpenings, TheSeedFixesThem) {
    const OpeningSource source{.recipe = Recipe{}};
    // As Merel 1.0 made them, and its stored matches need them.
    EXPECT_EQ(first_openings({.recipe = Recipe{.plies = 4}}, 2), (Strings{"b6 g1 a7 b4", "a7 d1 c3 e3"}));
    EXPECT_NE(first_openings(source, 5, 7), first_openings(source, 5, 8));
    const Strings all = first_openings(source, 3);
    EXPECT_EQ(first_openings({.recipe = Recipe{}, .start = 2, .count = 2}, 3), (Strings{all[1], all[2], all[1]}));
}

TEST_F(MatchOpenings, SharpOnesAreLessLevelThanRandomOnes) {
    Searcher searcher{1};
    const auto level_ones = [&](bool sharp) {
        Openings openings{{.recipe = Recipe{.sharp = sharp}}, ReadOptions{Rules{}}, 1};
        int level = 0;
        for (int index = 0; index < 16; ++index) {
            level += std::abs(searcher.run(openings.at(index), {.nodes = 10'000}, {}).lines[0].score) < 30 ? 1 : 0;
        }
        return level;
    };
    EXPECT_LT(level_ones(true), level_ones(false));
}

TEST_F(MatchOpenings, DrawnOnesNeedTables) {
    const OpeningSource source{.recipe = Recipe{.drawn = true, .tables = path("none")}};
    EXPECT_TRUE(has_text(error_from([&] { return first_openings(source, 1); }), "run merel solve"));
}

TEST_F(MatchOpenings, WrittenOnesAreReadBack) {
    const Strings generate = flags_of("-openings generate=random count=5 -openingsout");
    EXPECT_TRUE(run(generate + Strings{"file=" + path("book.pgn")}).succeeded);
    EXPECT_EQ(first_openings({.file = path("book.pgn")}, 5), first_openings({.recipe = Recipe{}}, 5));
    EXPECT_TRUE(run(generate + Strings{"file=" + path("book.epd")}).succeeded);
    EXPECT_EQ(games("book.epd").at(4).game.start(), games("book.pgn").at(4).game.current());

    EXPECT_FALSE(
        run(flags_of("-openings generate=random plies=1 count=9 -openingsout") + Strings{"file=" + path("few")})
            .succeeded);
    EXPECT_EQ(games("few").size(), 4);
}

TEST_F(MatchOpenings, AFaultAfterTheCutIsNeverPlayed) {
    const std::string file = test::data_file("match/fault-past-plies.txt");
    EXPECT_EQ(first_openings({.file = file, .plies = 4}, 3), (Strings{"c4 f4 c3 b6", "b2 d6 g4 c5", "c4 f4 c3 b6"}));
    EXPECT_TRUE(has_text(error_from([&] { return first_openings({.file = file, .plies = 5}, 1); }), "plies.txt:1: "));
}

TEST_F(MatchOpenings, ABookOfShortLinesIsNeverTakenForOneGame) {
    test::write_file(path("book"), "d6 f4\nb4 d2\ng7 a1\n");
    const Strings call{"-openings", "file=" + path("book"), "plies=2", "-openingsout", "file=" + path("book.pgn")};
    EXPECT_TRUE(has_text(error_from([&] { return run(call); }), "--input-format"));
    EXPECT_TRUE(run(call + flags_of("--input-format lines")).succeeded);
    EXPECT_EQ(first_openings({.file = path("book.pgn")}, 3), (Strings{"d6 f4", "b4 d2", "g7 a1"}));
}

TEST_F(MatchOpenings, EachMeetingGetsItsOwnAgainWhenTheyAreRepeated) {
    EXPECT_TRUE(play(mock("a") + mock("b") + mock("c") +
                     flags_of("-each depth=1 -maxmoves 1 -games 3 -openings generate=random"))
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
    test::write_file(path("book"),
                     "\xEF\xBB\xBF"
                     "1. d6 f4 2. b4 *\r\n\r\n1. a1 a4 *\r\n\r\n1. g7 *\r\n");
    EXPECT_EQ(first_openings({.file = path("book"), .plies = 2, .start = 3}, 4),
              (Strings{"g7", "d6 f4", "a1 a4", "g7"}));
    const Strings shuffled = first_openings({.file = path("book"), .shuffled = true}, 3);
    EXPECT_EQ(std::set(shuffled.begin(), shuffled.end()).size(), 3);

    const auto refusal = [&](const std::string& text) {
        test::write_file(path("book"), text);
        return error_from([&] { return first_openings({.file = path("book")}, 1); });
    };
    EXPECT_TRUE(has_text(refusal("1. d6 *\n\n1. d6 d6 *\n"), "book:3: "));
    EXPECT_TRUE(has_text(refusal("WW....../BBB...../........ w 0 0 0\n"), "already over"));
    EXPECT_TRUE(has_text(refusal("\n"), "holds no game or position"));
}

}  // namespace
}  // namespace merel::match
