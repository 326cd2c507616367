#include "engine/book/book.hpp"

#include <gtest/gtest.h>

#include "engine/searcher.hpp"
#include "engine/tables/built_in.hpp"
#include "engine/tables/resolver.hpp"
#include "tests/support/fixtures.hpp"

namespace merel::book {
namespace {

Verdict verdict_by(Score score) {
    return score > winning_lead ? Verdict::win : score < -winning_lead ? Verdict::loss : Verdict::draw;
}

// It also fails if the book was written for other weights.
TEST(Book, AgreesWithTheBuiltInOpenings) {
    std::mt19937_64 random{1};
    for (const bool flying : {true, false}) {
        const auto store = tables::open_built_in_openings({.flying = flying});
        const Book book{store->rules()};
        for (int trial = 0; trial < 300; ++trial) {
            const Game game = test::random_game(random, tables::built_in_plies, store->rules());
            ASSERT_EQ(book.verdict(game.current()), tables::Resolver{*store}.verdict(game.current()))
                << to_text(game.moves());
        }
    }
}

TEST(Book, AgreesWithAnIndependentSolver) {
    int covered = 0;
    for (const auto& row : test::read_table("values.tsv")) {
        const merel::Setup setup = *parse_setup(row[0]);
        if (tables::placing_plies - setup.position.hands() < tables::built_in_plies) continue;
        const std::optional<Verdict> verdict = Book{{}}.verdict(setup);
        if (!verdict) continue;
        ++covered;
        ASSERT_EQ(verdict == Verdict::win ? "win" : verdict == Verdict::loss ? "loss" : "draw", row[1]) << row[0];
    }
    EXPECT_GT(covered, 100);
}

TEST(Book, CountsThePliesSinceAMill) {
    const Game game = test::game_from("", "f6 d1 b6 e5 d6xd1 a1 g1");
    EXPECT_EQ(Book{{}}.verdict(game.current()), Verdict::draw);
    EXPECT_EQ(to_text(Searcher{1}.run(game, {.depth = 1}).best_move()), "g4");
    EXPECT_EQ(Book{{}}.verdict(test::game_from("", "d2 f6 g7 d3 g4 b4 g1xb4 c5").current()), Verdict::draw);
}

TEST(Book, CoversEveryGameToItsLastPlyAndNoFurther) {
    std::mt19937_64 random{2};
    for (int trial = 0; trial < 2000; ++trial) {
        const Rules rules{.flying = trial % 2 == 0};
        const int plies = rules.flying ? 10 : 8;
        ASSERT_TRUE(Book{rules}.verdict(test::random_game(random, plies, rules).current()));
        ASSERT_FALSE(Book{rules}.verdict(test::random_game(random, plies + 1, rules).current()));
    }
}

TEST(Book, IsSilentUnderOtherRulesAndOnOtherClocks) {
    merel::Setup setup = test::game_from("", "d6 f4 d2 b4 a7 g1 c5 e3").current();
    EXPECT_TRUE(Book{{}}.verdict(setup));
    EXPECT_FALSE((Book{{.no_mill_limit = 30}}.verdict(setup)));
    setup.clock = 30;
    EXPECT_FALSE(Book{{}}.verdict(setup));
}

TEST(Book, TheShortestSearchKeepsItsResultAndSaysSo) {
    std::mt19937_64 random{3};
    const Book book{{}};
    Searcher searcher{1};
    int corrected = 0;
    for (int trial = 0; trial < 200; ++trial) {
        const Game game = test::random_game(random, 6 + trial % 4);
        const auto result_of = [&](Move move) { return opposite(*book.verdict(after_turn(game.current(), move, {}))); };
        const Report report = searcher.run(game, {.depth = 1}, {.multi_pv = 1 + trial % 3 * 10});
        ASSERT_EQ(result_of(report.best_move()), book.verdict(game.current())) << to_text(game.moves());
        for (const Line& line : report.lines) ASSERT_EQ(verdict_by(line.score), result_of(line.pv.front()));
        const Move unaided = searcher.run(game, {.depth = 1}, {.built_in_openings = false}).best_move();
        corrected += result_of(unaided) != result_of(report.best_move()) ? 1 : 0;
    }
    EXPECT_GT(corrected, 0);
}

}  // namespace
}  // namespace merel::book
