#include <gmock/gmock.h>

#include "engine/searcher.hpp"
#include "engine/tables/sources.hpp"
#include "tests/engine/tables/small_tables.hpp"
#include "tests/support/fixtures.hpp"

// Tables for a shorter no-mill limit, under a longer one.
namespace merel::tables {
namespace {

using namespace test;

constexpr Rules short_limit{false, 5};
constexpr Rules long_limit{false, 50};
constexpr Rules sanmill_limit{.no_mill_limit = 100, .count_placements = false};

TEST(StandIns, ServeOnlyRulesThatGiveAWinnerMoreTime) {
    EXPECT_TRUE(proves_wins_under({}, sanmill_limit));
    EXPECT_TRUE(proves_wins_under({}, {.no_mill_limit = 0}));
    EXPECT_FALSE(proves_wins_under({}, {.no_mill_limit = 49}));
    EXPECT_FALSE(proves_wins_under({.no_mill_limit = 0}, {}));
    EXPECT_FALSE(proves_wins_under({.count_placements = false}, {.no_mill_limit = 100}));
    EXPECT_FALSE(proves_wins_under({}, {.flying = false, .no_mill_limit = 100}));
    EXPECT_FALSE(proves_wins_under({}, lasker_rules));
    EXPECT_FALSE(proves_wins_under(twelve_rules, drawing_twelve_rules));
}

TEST(StandIns, ProveTrueWinsAndLossesAndNoDraw) {
    const Tablebase stand_in{small_tables(short_limit), long_limit};
    const Tablebase truth{small_tables(long_limit), long_limit};
    const Tablebase own{small_tables(short_limit), short_limit};
    std::mt19937_64 random{1};
    int proven = 0;
    int slow = 0;
    for (const TableId id : tables_up_to(7)) {
        for (int trial = 0; trial < 60; ++trial) {
            const merel::Setup setup{position_in(id, random), trial % 2 == 0 ? 0 : 46};
            const TableValue real = truth.probe(setup).value();
            const std::optional<TableValue> found = stand_in.probe(setup);
            if (setup.clock == 0 && own.probe_verdict(setup) != Verdict::draw) {
                ASSERT_TRUE(found) << to_text(setup);
            }
            slow += !found && real.verdict != Verdict::draw ? 1 : 0;
            if (!found) continue;
            ++proven;
            ASSERT_NE(found->verdict, Verdict::draw) << to_text(setup);
            ASSERT_EQ(found->verdict, real.verdict) << to_text(setup);
            ASSERT_GE(found->plies, real.plies) << to_text(setup);
        }
    }
    EXPECT_GT(proven, 100);
    EXPECT_GT(slow, 0);
    EXPECT_THAT(stand_in.take_problems(),
                testing::ElementsAre(testing::Field(&TableProblem::fault, TableFault::shorter_limit)));
}

TEST(StandIns, GiveNoExactDrawInASearch) {
    const auto stand_in = std::make_shared<Tablebase>(small_tables(short_limit), long_limit);
    const Tablebase truth{small_tables(long_limit), long_limit};
    std::mt19937_64 random{2};
    Searcher searcher{1};
    std::array<int, 2> by_exactness{};
    for (int trial = 0; trial < 150; ++trial) {
        const Game game{long_limit, {position_in({4, 3}, random)}};
        const SearchOptions options{.multi_pv = trial % 2 == 0 ? 1 : 9, .tables = stand_in, .built_in_endings = false};
        for (const Line& line : searcher.run(game, {.depth = 2}, options).lines) {
            ++by_exactness[line.exact ? 1 : 0];
            if (!line.exact) continue;
            const Verdict reply = truth.probe_verdict(after_turn(game.current(), line.pv[0], long_limit)).value();
            ASSERT_TRUE(is_decisive(line.score)) << to_text(game.current());
            ASSERT_EQ(reply, line.score > 0 ? Verdict::loss : Verdict::win) << to_text(game.current());
        }
    }
    EXPECT_THAT(by_exactness, testing::Each(testing::Gt(10)));
}

TEST(StandIns, CountTheClockOfTheLongerLimit) {
    const Game game = game_from("....W.../......../BB.W.BW. w 0 0 30", "", sanmill_limit);
    EXPECT_EQ(Tablebase(small_tables(), {}).probe(game.current()), TableValue{});
    EXPECT_EQ(Tablebase(small_tables(), sanmill_limit).probe(game.current()), (TableValue{Verdict::win, 25}));
}

TEST(StandIns, LeaveADrawToTheBuiltInEndings) {
    const Game game = game_from("W..W...B/.B...W../..B...W. b 0 0 0", "", sanmill_limit);
    const auto files = std::make_shared<Tablebase>(small_tables(), sanmill_limit);
    ASSERT_EQ(Tablebase(small_tables(), {}).probe(game.current()), TableValue{});
    EXPECT_FALSE(files->probe(game.current()));
    TableSources sources;
    sources.prepare(sanmill_limit, files.get());
    EXPECT_EQ(sources.value(game.current()), TableValue{});
    EXPECT_TRUE(Searcher{1}.run(game, {.depth = 2}, {.tables = files}).lines.at(0).exact);
}

TEST(StandIns, TheBuiltInOpeningsAreOne) {
    const Rules rules{.flying = false, .no_mill_limit = 100, .count_placements = false};
    const Line won = Searcher{1}.run(game_from("", "d6 a7", rules), {.depth = 2}).lines.at(0);
    EXPECT_TRUE(won.exact && won.score > 0 && is_decisive(won.score));
    EXPECT_FALSE(Searcher{1}.run(game_from("", "d6 f4", rules), {.depth = 2}).lines.at(0).exact);
}

}  // namespace
}  // namespace merel::tables
