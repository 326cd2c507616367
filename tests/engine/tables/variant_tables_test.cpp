#include <gmock/gmock.h>

#include <set>

#include "engine/searcher.hpp"
#include "engine/tables/folder_listing.hpp"
#include "engine/tables/table_file.hpp"
#include "engine/tables/verify.hpp"
#include "tests/engine/tables/small_tables.hpp"
#include "tests/support/fixtures.hpp"

namespace merel::tables {

TEST(VariantTables, EveryTableHasANameAndANumberOfItsOwn) {
    std::set<std::string> names;
    for (const Rules& rules : {Rules{}, test::lasker_rules, test::drawing_twelve_rules, test::morabaraba_rules,
                               Rules{false, 0, false, Variant::morabaraba, false, true, TakeFromMills::never, 7}}) {
        int last = -1;
        for (const TableId id : all_tables(rules.variant)) {
            const TableName name{id, rules};
            ASSERT_TRUE(TableName::from_file_name(name.file_name()) == name) << name.file_name();
            ASSERT_TRUE(names.insert(name.file_name()).second) << name.file_name();
            ASSERT_GT(id.number(), last);
            last = id.number();
        }
        EXPECT_LT(last, table_numbers(rules.variant));
    }
    EXPECT_THAT(names, testing::IsSupersetOf({"fly-50-ply13-5v6.mtb", "lasker-fly-50-hands2v3-5v6.mtb",
                                              "twelve-fly-50-11v12.mtb", "twelve-draw-fly-50-ply23-11v12.mtb",
                                              "morabaraba-fly-50-three10-5v6.mtb",
                                              "morabaraba-two-never-nofly-0u-three7-ply3-1v2.mtb"}));
}

TEST(VariantTables, OneGamesTableIsNeverBelievedInAnother) {
    const merel::Setup ending = test::game_from("W......./W..B.B../..W...B. w 0 0 0").current();
    const std::array<Rules, 3> games{{{}, test::lasker_rules, test::twelve_rules}};
    for (const Rules& solved : games) {
        for (const Rules& asked : games) {
            if (solved == asked) continue;
            const Tablebase elsewhere{test::small_tables(solved), asked};
            EXPECT_EQ(elsewhere.probe(ending), std::nullopt);
            EXPECT_THAT(elsewhere.take_problems(),
                        testing::ElementsAre(testing::Field(&TableProblem::fault, TableFault::other_game)));

            const test::TemporaryFolder folder;
            const auto name = [](const Rules& rules) { return TableName{TableId::of(rules.variant, 3, 3), rules}; };
            std::filesystem::copy(test::small_tables(solved) / name(solved).file_name(),
                                  folder.path() / name(asked).file_name());
            const Tablebase renamed{folder.path(), asked};
            EXPECT_EQ(renamed.probe(ending), std::nullopt);
            EXPECT_THAT(renamed.take_problems(),
                        testing::ElementsAre(testing::Field(&TableProblem::fault, TableFault::foreign)));
        }
    }
}

TEST(VariantTables, LaskerDistancesFollowFromTheirSuccessors) {
    const test::TemporaryFolder folder;
    test::solve_up_to(7, {.folder = folder.path(), .rules = test::lasker_rules, .distances = true});
    const Verification result = verify_folder({.folder = folder.path(), .sample = 100});
    EXPECT_TRUE(result.passed());
    EXPECT_EQ(result.tables, 2 * test::tables_up_to(7, Variant::lasker).size());
}

TEST(VariantTables, AWonPositionIsWonAgainstPerfectDefence) {
    std::mt19937_64 random{1};
    Searcher searcher{1};
    for (const Rules& rules : {test::lasker_rules, Rules{true, 6, false, Variant::lasker}, test::twelve_rules}) {
        const auto solved = std::make_shared<const Tablebase>(test::small_tables(rules), rules);
        const std::vector<TableId> ids = test::tables_up_to(7, rules.variant);
        for (int games = 0; games < 8;) {
            Game game{rules, {test::position_in(ids[random() % ids.size()], random)}};
            const TableValue value = solved->probe(game.current()).value();
            if (value.verdict != Verdict::win || value.plies < 3) continue;
            while (!game.outcome()) game.play(searcher.run(game, {.nodes = 200}, {.tables = solved}).best_move());
            ASSERT_EQ(game.outcome()->winner, game.start().position.side()) << to_text(game.start());
            ++games;
        }
    }
}

}  // namespace merel::tables
