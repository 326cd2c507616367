#include "engine/tables/distances.hpp"

#include <gmock/gmock.h>

#include <fstream>
#include <set>

#include "engine/tables/census.hpp"
#include "engine/tables/folder_listing.hpp"
#include "engine/tables/verify.hpp"
#include "tests/engine/tables/small_tables.hpp"
#include "tests/support/fixtures.hpp"

namespace merel::tables {
namespace {

using namespace test;

constexpr Rules sliding_rules{.flying = false};

}  // namespace

TEST(Distances, AreThoseOfAPlainSearch) {
    const Tablebase solved{small_distances(sliding_rules), sliding_rules};
    std::mt19937_64 random{1};
    std::set<int> seen;
    for (int trial = 0; trial < 1500; ++trial) {
        const Position position = position_in(std::array<TableId, 3>{{{3, 3}, {4, 3}, {3, 4}}}[trial % 3], random);
        const auto [verdict, plies] = solved.probe_distance(position).value();
        if (verdict == Verdict::draw || plies > 5) continue;
        seen.insert(plies);
        EXPECT_TRUE(is_forced(position, sliding_rules, verdict, plies)) << to_text(merel::Setup{position});
        EXPECT_FALSE(is_forced(position, sliding_rules, verdict, plies - 1)) << to_text(merel::Setup{position});
    }
    EXPECT_THAT(seen, testing::IsSupersetOf({1, 2, 3, 4, 5}));
}

TEST(Distances, FollowFromTheirSuccessors) {
    static_cast<void>(small_distances({}));
    const Verification result = verify_folder({.folder = small_distances(sliding_rules), .sample = 500});
    EXPECT_TRUE(result.passed());
    EXPECT_GE(result.tables, 12U);
    EXPECT_GT(result.positions, 4000U);
}

TEST(Distances, TheHeaderAndTheCensusAgreeOnTheLongestWin) {
    for (const auto& [id, plies] : {std::pair{TableId{3, 3}, 25}, {{3, 4}, 33}, {{4, 3}, 1}}) {
        const TableName name{id, {}, Metric::end};
        const TableFile file{small_distances({}) / name.file_name(), name};
        EXPECT_EQ(file.header().longest, static_cast<std::uint32_t>(plies));
        EXPECT_EQ(take_census(file, 1).longest_listed.plies, plies);
    }
}

TEST(Distances, ServeEveryLimitAndOnlyTheirOwnFlying) {
    const TemporaryFolder folder;
    const Position position = game_from("......../WBWWBB../........ w 0 0 0").position();
    Solver{{.folder = folder.path(), .max_stones = 6, .distances = true}}.run();
    EXPECT_EQ((Tablebase{folder.path(), {true, 7, false}}.probe_distance(position)), (TableValue{Verdict::win, 25}));
    EXPECT_EQ((Tablebase{folder.path(), sliding_rules}.probe_distance(position)), std::nullopt);
    const Solver other_limit{{.folder = folder.path(), .rules = {true, 7}, .max_stones = 6, .distances = true}};
    ASSERT_EQ(other_limit.stages().size(), 1U);
    EXPECT_EQ(other_limit.stages().front().metric, Metric::mill);
}

TEST(Distances, AreWrittenOnlyWhenAskedFor) {
    EXPECT_THAT(FolderListing{small_tables()}.distances, testing::IsEmpty());
    EXPECT_EQ(Tablebase(small_tables(), {}).probe_distance(Position{}), std::nullopt);
}

TEST(Distances, ADamagedTableIsNamedAndWrittenAgain) {
    const TemporaryFolder folder;
    const SolveOptions options{.folder = folder.path(), .max_stones = 6, .distances = true};
    Solver{options}.run();
    const std::filesystem::path path = folder.path() / "fly-end-3v3.mtd";
    const std::string sound = read_file(path);
    std::fstream{path, std::ios::in | std::ios::out | std::ios::binary}.seekp(5000).put(
        static_cast<char>(~sound[5000]));
    {
        const Tablebase solved{folder.path(), {}};
        const merel::Setup setup = game_from("......../WBWWBB../........ w 0 0 0").current();
        EXPECT_EQ(solved.probe_distance(setup.position), std::nullopt);
        EXPECT_EQ(solved.probe(setup), (TableValue{Verdict::win, 25}));
        EXPECT_THAT(solved.take_problems(), testing::ElementsAre(testing::Field(&TableProblem::path, path)));
    }
    Solver{options}.run();
    EXPECT_EQ(read_file(path), sound);
}

}  // namespace merel::tables
