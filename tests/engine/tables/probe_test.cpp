#include <gmock/gmock.h>

#include <thread>

#include "engine/searcher.hpp"
#include "engine/tables/built_in.hpp"
#include "engine/tables/resolver.hpp"
#include "engine/tables/store_pool.hpp"
#include "engine/tables/verify.hpp"
#include "tests/engine/tables/small_tables.hpp"
#include "tests/support/fixtures.hpp"
#include "tests/support/made_up_table.hpp"

namespace merel::tables {
namespace {

using namespace test;
using testing::ElementsAre;
using testing::Field;
using testing::IsEmpty;

// The rows of values.tsv that are wanted, which an independent solver wrote. Returns how many there were.
int expect_known_values(Store& store, const std::function<bool(const Position&)>& is_covered) {
    static const auto rows = read_table("values.tsv");
    int covered = 0;
    for (const auto& row : rows) {
        const merel::Setup setup = *parse_setup(row[0]);
        if (!is_covered(setup.position)) continue;
        const Verdict verdict = row[1] == "win" ? Verdict::win : row[1] == "loss" ? Verdict::loss : Verdict::draw;
        EXPECT_EQ(Resolver{store}.value(setup), (TableValue{verdict, std::stoi(row[2])})) << row[0];
        ++covered;
    }
    return covered;
}

int total_stones(const Position& position) { return position.total(Side::white) + position.total(Side::black); }

auto one_problem(TableFault fault, const std::filesystem::path& path) {
    return ElementsAre(testing::AllOf(Field(&TableProblem::fault, fault), Field(&TableProblem::path, path)));
}

void write_uniform_table(const std::filesystem::path& folder, const TableName& name, Code code) {
    write_file(folder / name.file_name(),
               made_up_table(name, [&](std::span<Code> codes) { std::memset(codes.data(), code, codes.size()); }));
}

// A copy of the small tables to damage.
class DamagedTables : public testing::Test {
protected:
    DamagedTables() { copy_small_tables(folder.path()); }

    void expect_named_and_unused(TableFault fault) const {
        const auto solved = std::make_shared<Tablebase>(folder.path(), Rules{});
        EXPECT_FALSE(solved->probe(four_against_three.current()));
        EXPECT_THAT(solved->take_problems(), one_problem(fault, victim));

        const Report report =
            Searcher{1}.run(four_against_three, {.depth = 2}, {.tables = solved, .built_in_endings = false});
        EXPECT_FALSE(report.lines.at(0).exact);
        EXPECT_EQ(report.unread_table.value_or(TableProblem{}).path, victim);
        EXPECT_TRUE(solved->probe(game_from("W..W...B/.B...W../..B..... w 0 0 0").current()));
        EXPECT_EQ(solved->take_problems().size(), fault == TableFault::unreadable ? 1U : 0U);
        EXPECT_THAT(verify_folder({.folder = folder.path(), .sample = 0}).problems, one_problem(fault, victim));

        std::filesystem::remove(victim);
        write_file(victim, read_file(small_tables() / victim.filename()));
        // Some systems keep whole seconds.
        std::filesystem::last_write_time(victim, std::filesystem::last_write_time(victim) + std::chrono::seconds{2});
        EXPECT_TRUE(solved->probe(four_against_three.current())) << "once it is mended, the table is used again";
    }

    void change_byte(std::size_t at) const {
        std::string bytes = read_file(victim);
        ++bytes.at(at);
        write_file(victim, bytes);
    }

    const TemporaryFolder folder;
    const std::filesystem::path victim = folder.path() / "fly-50-4v3.mtb";
    const Game four_against_three = game_from("W..W...B/.B...W../..B...W. w 0 0 0");
};

TEST(Probe, SmallTablesAgreeWithAnIndependentSolver) {
    Store store{small_tables(), {}};
    EXPECT_GT(expect_known_values(store, [](const Position& position) { return total_stones(position) <= 7; }), 200);
}

TEST(Probe, BuiltInEndingsAgreeWithAnIndependentSolver) {
    const auto is_built_in = [](const Position& position) {
        return position.our_hand() == 0 && total_stones(position) <= built_in_stones;
    };
    EXPECT_GT(expect_known_values(*open_built_in({}), is_built_in), 400);
}

TEST(Probe, LaskerMorrisHasTheBuiltInEndingsOfNineMen) {
    const auto is_built_in = [](const Position& position) {
        return position.hands() == 0 && total_stones(position) <= built_in_stones;
    };
    EXPECT_GT(expect_known_values(*open_built_in({.variant = Variant::lasker}), is_built_in), 400);
    EXPECT_EQ(exact_built_in_stones({.flying = false, .variant = Variant::lasker}), built_in_stones);
}

TEST(Probe, BuiltInEndingsAreExactOnlyWhereTheLimitAllows) {
    EXPECT_EQ(exact_built_in_stones({}), built_in_stones);
    EXPECT_EQ(exact_built_in_stones({.flying = false}), built_in_stones);
    EXPECT_EQ(exact_built_in_stones({.flying = false, .no_mill_limit = 0}), built_in_stones);
    const Rules hasty{false, 5};
    ASSERT_EQ(exact_built_in_stones(hasty), 6);
    const auto built_in = open_built_in(hasty);
    const Tablebase solved{small_tables(hasty), hasty};
    std::mt19937_64 random{1};
    for (int trial = 0; trial < 2000; ++trial) {
        const merel::Setup setup{position_in({3, 3}, random), trial % 3};
        ASSERT_EQ(Resolver{*built_in}.value(setup), solved.probe(setup)) << to_text(setup);
    }
}

TEST(Probe, AWinStandsOnTheLastPlyOfTheClock) {
    const Tablebase solved{small_tables(), {}};
    std::mt19937_64 random{2};
    for (int decided = 0; decided < 100;) {
        const Position position = position_in(decided % 2 == 0 ? TableId{3, 3} : TableId{2, 3, 17}, random);
        const TableValue value = solved.probe({position}).value();
        if (value.verdict == Verdict::draw) continue;
        ++decided;
        EXPECT_EQ(solved.probe({position, 50 - value.plies}), value);
        EXPECT_EQ(solved.probe({position, 51 - value.plies}), TableValue{});
    }
}

TEST(Probe, LooksAheadAcrossATableThatIsLeftOut) {
    const TemporaryFolder folder;
    const TableId left_out{2, 8, 17};
    ASSERT_FALSE(is_essential(left_out));
    const auto probe = [&](std::string_view position) {
        return Tablebase{folder.path(), {}}.probe(game_from(position).current());
    };
    const std::string_view with_a_mill = "BB....../W.W.W.W./W.W.W.W. b 0 1 0";
    const std::string_view without = "B...B.../W.W.W.W./W.W.W.W. b 0 1 0";
    write_uniform_table(folder.path(), {left_out.after_quiet(), {}}, open_draw);
    EXPECT_EQ(probe(without), TableValue{});
    EXPECT_FALSE(probe(with_a_mill));
    write_uniform_table(folder.path(), {left_out.after_mill(), {}}, mill_wins - 2);
    EXPECT_EQ(probe(with_a_mill), (TableValue{Verdict::win, 1}));
}

TEST(Probe, ThreadsShareATinyCache) {
    Store roomy{small_tables(), {}};
    Store cramped{small_tables(), {}, 2};
    std::vector<std::jthread> threads;
    for (const int seed : {1, 2, 3}) {
        threads.emplace_back([&, seed] {
            std::mt19937_64 random(seed);
            for (const TableId id : tables_up_to(7)) {
                for (int trial = 0; trial < 30; ++trial) {
                    const Position position = position_in(id, random);
                    EXPECT_EQ(Resolver{cramped}.value({position}), Resolver{roomy}.value({position}).value());
                }
            }
        });
    }
}

TEST(Probe, TablesForOtherRulesAreMentionedOnceAndNotUsed) {
    for (const Rules rules : {Rules{.flying = false}, Rules{.no_mill_limit = 49}}) {
        const Tablebase solved{small_tables(), rules};
        for (const bool first : {true, false}) {
            EXPECT_FALSE(solved.probe(game_from("WW.W..../...B..B./..B..... w 0 0 0").current()));
            const std::vector<TableProblem> problems = solved.take_problems();
            ASSERT_EQ(problems.size(), first ? 1U : 0U);
            if (first) {
                EXPECT_THAT(problems, one_problem(TableFault::other_rules, small_tables()));
            }
        }
    }
}

TEST(Probe, AMissingFolderHasNoTablesAndNoProblems) {
    const Tablebase solved{small_tables() / "absent", {}};
    EXPECT_FALSE(solved.probe({}));
    EXPECT_THAT(solved.take_problems(), IsEmpty());
}

TEST_F(DamagedTables, Truncated) {
    std::filesystem::resize_file(victim, std::filesystem::file_size(victim) - 1);
    expect_named_and_unused(TableFault::truncated);
}

TEST_F(DamagedTables, Altered) {
    change_byte(std::filesystem::file_size(victim) / 2);
    expect_named_and_unused(TableFault::altered);
}

TEST_F(DamagedTables, WithAnAlteredDictionary) {
    change_byte(sizeof(Header) + 20);
    expect_named_and_unused(TableFault::altered);
}

TEST_F(DamagedTables, Newer) {
    change_byte(offsetof(Header, version));
    change_byte(offsetof(Header, version));  // version 2 is that of house rules
    expect_named_and_unused(TableFault::newer);
}

TEST_F(DamagedTables, Foreign) {
    write_file(victim, "not a table");
    expect_named_and_unused(TableFault::foreign);
}

TEST_F(DamagedTables, Unreadable) {
    std::filesystem::remove(victim);
    std::filesystem::create_directory(victim);
    expect_named_and_unused(TableFault::unreadable);
}

TEST_F(DamagedTables, CutShortWhileInUse) {
    Store store{folder.path(), {}, 1};
    ASSERT_TRUE(Resolver{store}.verdict(four_against_three.current()));
    std::filesystem::resize_file(victim, 0);
    EXPECT_FALSE(Resolver{store}.verdict(game_from("WW.W..../...B..B./..B...W. w 0 0 0").current()));
    EXPECT_THAT(store.take_problems(), one_problem(TableFault::truncated, victim));
}

TEST_F(DamagedTables, CopiedOverWhileInUse) {
    const std::string bytes = read_file(victim);
    Store sound{small_tables(), {}};
    std::mt19937_64 random{3};
    const std::jthread copier{[&](const std::stop_token& stop) {
        while (!stop.stop_requested()) write_file(victim, bytes);
    }};
    for (int trial = 0; trial < 100; ++trial) {
        Store store{folder.path(), {}, 1};
        for (int probe = 0; probe < 20; ++probe) {
            const Position position = position_in({4, 3}, random);
            const std::optional<Verdict> verdict = Resolver{store}.verdict({position});
            ASSERT_THAT(verdict, testing::AnyOf(std::nullopt, Resolver{sound}.verdict({position})));
        }
    }
}

TEST_F(DamagedTables, SharersHaveOneStoreUntilTheFilesChangeAndEachHearsOfItsFaults) {
    const auto pool = std::make_shared<StorePool>();
    write_file(victim, "not a table");
    const Tablebase first{folder.path(), {}, pool};
    const Tablebase second{folder.path(), {}, pool};
    EXPECT_EQ(&first.store(), &second.store());
    EXPECT_NE(&first.store(), &Tablebase(folder.path(), {.flying = false}, pool).store());
    for (const Tablebase* sharer : {&first, &second}) {
        EXPECT_FALSE(sharer->probe(four_against_three.current()));
        EXPECT_THAT(sharer->take_problems(), one_problem(TableFault::foreign, victim));
        EXPECT_THAT(sharer->take_problems(), IsEmpty());
    }
    write_file(victim, read_file(small_tables() / victim.filename()));
    EXPECT_TRUE(Tablebase(folder.path(), {}, pool).probe(four_against_three.current()));
}

TEST_F(DamagedTables, VerifyNamesAMissingTable) {
    std::filesystem::remove(victim);
    EXPECT_THAT(verify_folder({.folder = folder.path(), .sample = 0}).missing, ElementsAre(TableName{{4, 3}, {}}));
}

TEST_F(DamagedTables, VerifyOnTwoThreadsFindsWrongValuesBehindSoundChecksums) {
    const TableName wrong{{4, 3}, {}};
    write_uniform_table(folder.path(), wrong, open_draw);
    const Verification result = verify_folder({.folder = folder.path(), .sample = 200, .threads = 2});
    EXPECT_THAT(result.problems, IsEmpty());
    EXPECT_THAT(result.disagreements, testing::Contains(Field(&Verification::Disagreement::table, wrong)));
}

}  // namespace
}  // namespace merel::tables
