#include <gmock/gmock.h>

#include <map>
#include <set>

#include "engine/rules/symmetry.hpp"
#include "engine/tables/folder_listing.hpp"
#include "engine/tables/storage_policy.hpp"
#include "engine/tables/verify.hpp"
#include "tests/engine/tables/small_tables.hpp"
#include "tests/support/fixtures.hpp"

namespace merel::tables {
namespace {

using namespace test;

// File names, and checksums of what they hold.
std::map<std::string, std::size_t> contents_of(const std::filesystem::path& folder) {
    std::map<std::string, std::size_t> files;
    for (const auto& file : std::filesystem::directory_iterator{folder}) {
        files[file.path().filename().string()] = std::hash<std::string>{}(read_file(file.path()));
    }
    return files;
}

std::map<std::string, std::size_t> solved_with(int stones, SolveOptions options) {
    const TemporaryFolder folder;
    options.folder = folder.path();
    solve_up_to(stones, options);
    return contents_of(folder.path());
}

// Walks through the stages as the solver would, and fails where a mill leads to a table that is not there.
void pretend_to_solve(std::span<const Stage> stages, std::set<int>& on_disk) {
    for (const Stage& stage : stages) {
        for (const TableId id : stage.solved()) {
            for (const TableId next : id.quiet_successors()) {
                const TableId smaller = next.less_a_stone();
                ASSERT_TRUE(!smaller.exists() || on_disk.contains(smaller.number())) << smaller.number();
            }
        }
        for (const TableId id : stage.written) ASSERT_TRUE(on_disk.insert(id.number()).second) << id.number();
        for (const TableId id : stage.removed) ASSERT_EQ(on_disk.erase(id.number()), 1U) << id.number();
    }
}

std::vector<Stage> stages_after(const std::set<int>& on_disk, bool keep_all, std::optional<int> max_stones = {},
                                Variant variant = Variant::nine) {
    return schedule(max_stones, keep_all, [&](TableId id) { return on_disk.contains(id.number()); },
                    {.variant = variant});
}

std::set<int> numbers_where(const std::function<bool(TableId)>& is_wanted, Variant variant = Variant::nine) {
    std::set<int> numbers;
    for (const TableId id : all_tables(variant)) {
        if (is_wanted(id)) numbers.insert(id.number());
    }
    return numbers;
}

void expect_plain_values(const Rules& rules, int trials) {
    const Tablebase solved{small_tables(rules), rules};
    const std::vector<TableId> ids = tables_up_to(7, rules.variant);
    std::mt19937_64 random{1};
    std::set<std::pair<Verdict, int>> seen;
    for (int trial = 0; trial < trials; ++trial) {
        const merel::Setup setup{position_in(ids[trial % ids.size()], random), trial % 7 == 0 ? 1 : 0};
        // Draws abound, and are the slowest to search.
        const std::optional<TableValue> value = solved.probe(setup);
        ASSERT_TRUE(value) << to_text(setup);
        if (value->plies <= 1 && trial > trials / 20) continue;
        Game game{rules, setup};
        ASSERT_EQ(*value, plain_value(game)) << to_text(setup);
        seen.emplace(value->verdict, value->plies);
    }
    EXPECT_THAT(seen, testing::IsSupersetOf({std::pair{Verdict::draw, 0}, {Verdict::win, 3}, {Verdict::loss, 2}}));
}

}  // namespace

TEST(TableIndex, EveryPositionHasAnEntryThatHoldsAnImageOfIt) {
    std::mt19937_64 random{1};
    for (const TableId id : all_tables(Variant::nine)) {
        const TableIndex index{id};
        for (int trial = 0; trial < 8; ++trial) {
            const Position position = position_in(id, random);
            const std::uint32_t offset = index.offset_of(position);
            ASSERT_LT(offset, index.size());
            ASSERT_EQ(canonical(index.position_at(offset).value()).key, canonical(position).key) << id.number();
        }
    }
}

TEST(Solver, SlidingTablesAgreeWithAPlainSearch) { expect_plain_values({false, 5}, 1500); }

TEST(Solver, FlyingTablesAgreeWithAPlainSearch) { expect_plain_values({true, 3}, 1000); }

TEST(Solver, PlacementsThatDoNotCountAgreeWithAPlainSearch) { expect_plain_values({false, 1, false}, 1000); }

TEST(Solver, LaskerTablesAgreeWithAPlainSearch) { expect_plain_values({true, 3, true, Variant::lasker}, 1000); }

TEST(Solver, TablesWithDiagonalsAgreeWithAPlainSearch) { expect_plain_values({false, 4, true, Variant::twelve}, 1000); }

TEST(Solver, ValuesFollowFromTheirSuccessors) {
    for (const Rules rules : {Rules{}, Rules{false, 5}, Rules{true, 3}, Rules{false, 1, false}, lasker_rules,
                              Rules{true, 6, false, Variant::lasker}, twelve_rules}) {
        const Verification result = verify_folder(
            {.folder = small_tables(rules), .sample = slides_early(rules.variant) ? 300U : 1000U, .threads = 2});
        EXPECT_TRUE(result.passed());
        EXPECT_EQ(result.tables, tables_up_to(7, rules.variant).size());
        EXPECT_GT(result.positions, 5000U);
    }
}

TEST(Solver, EachKernelAppliesItsLinks) {
    std::mt19937_64 random{2};
    for (int trial = 0; trial < 100; ++trial) {
        const std::size_t size = 1 + random() % 560;
        std::vector<Code> source(size + lane_count);
        std::vector<Code> before(padded(size));
        for (Code& code : source) code = static_cast<Code>(random());
        for (Code& code : before) code = static_cast<Code>(random());
        std::vector<Code> expected = before;
        std::vector<Link> links(random() % (2 * size));
        for (Link& link : links) {
            link = {static_cast<std::uint16_t>(random() % size), static_cast<std::uint16_t>(random() % size)};
            expected[link.target] = std::max(expected[link.target], source[link.source]);
        }
        for (const Kernel kernel : usable_kernels()) {
            std::vector<Code> target = before;
            const Plan plan{links, kernel};
            PlanQueue queue{kernel};
            queue.add(plan, source.data(), target.data());
            queue.run();
            ASSERT_EQ(target, expected);
        }
    }
}

TEST(Solver, FilesAreTheSameWhateverTheKernelAndTheThreads) {
    const Rules rules{false, 5};
    EXPECT_EQ(solved_with(7, {.rules = rules, .threads = 3, .kernel = Kernel::scalar}),
              contents_of(small_tables(rules)));
}

TEST(Solver, ResultsBeyondTheHorizonGetTheirTruePlies) {
    for (const int limit : {0, 30}) {
        for (const Variant variant : {Variant::nine, Variant::lasker}) {
            const Rules rules{false, limit, true, variant};
            EXPECT_EQ(solved_with(6, {.rules = rules, .horizon = 24}), solved_with(6, {.rules = rules})) << limit;
        }
    }
}

TEST(Solver, AnInterruptedSolveGoesOnAndMendsWhatIsDamaged) {
    const TemporaryFolder folder;
    const SolveOptions options{.folder = folder.path(), .rules = {true, 3}};
    solve_up_to(6, options);
    const auto kept = folder.path() / "fly-3-3v3.mtb";
    const auto written = std::filesystem::last_write_time(kept);
    std::filesystem::resize_file(folder.path() / "fly-3-ply16-2v2.mtb", 100);
    write_file(folder.path() / "fly-3-3v4.mtb.part", "half");

    EXPECT_THAT(Solver{options}.problems(),
                testing::ElementsAre(testing::Field(&TableProblem::fault, TableFault::truncated)));
    solve_up_to(7, options);
    EXPECT_EQ(contents_of(folder.path()), contents_of(small_tables(options.rules)));
    EXPECT_EQ(std::filesystem::last_write_time(kept), written);
}

TEST(Solver, ALostLaskerTableIsSolvedAgainFromTheSmallerHands) {
    const TemporaryFolder folder;
    copy_small_tables(folder.path(), lasker_rules);
    for (const char* name : {"hands1v2-2v1", "hands3v1-0v3", "hands2v0-2v3"}) {
        ASSERT_TRUE(std::filesystem::remove(folder.path() / ("lasker-fly-50-" + std::string{name} + ".mtb")));
    }
    solve_up_to(7, {.folder = folder.path(), .rules = lasker_rules, .threads = 2});
    EXPECT_EQ(contents_of(folder.path()), contents_of(small_tables(lasker_rules)));
}

TEST(Solver, OneSolveAtATimeHoldsAFolder) {
    const TemporaryFolder folder;
    const SolveOptions options{.folder = folder.path(), .max_stones = 6};
    std::optional<Solver> first{options};
    EXPECT_THROW(Solver{options}, FolderBusy);
    first.reset();
    EXPECT_EQ(Solver{options}.stages().size(), 1U);
}

TEST(Solver, TheWholeGameFitsALaptop) {
    const TemporaryFolder folder;
    EXPECT_LT(Solver({.folder = folder.path(), .threads = 16}).memory_needed(), 6'000'000'000U);
    for (const Rules& rules : {lasker_rules, twelve_rules, morabaraba_rules}) {
        EXPECT_LT(Solver({.folder = folder.path(), .rules = rules, .threads = 16}).memory_needed(), 8'000'000'000U);
    }
}

TEST(Schedule, AWholeSolveLeavesExactlyTheWantedTables) {
    for (const Variant variant : all_variants) {
        for (const bool keep_all : {false, true}) {
            std::set<int> on_disk;
            pretend_to_solve(stages_after(on_disk, keep_all, {}, variant), on_disk);
            EXPECT_EQ(on_disk, numbers_where([&](TableId id) { return keep_all || is_essential(id); }, variant));
            EXPECT_TRUE(stages_after(on_disk, keep_all, {}, variant).empty());
        }
    }
}

TEST(Schedule, ATableStaysUntilTheLastDoubleMillThatLeadsToIt) {
    const Rules rules{.double_mill_takes_two = true};
    std::set<int> on_disk;
    for (const Stage& stage : schedule(
             {}, false, [](TableId) { return false; }, rules)) {
        for (const TableId id : stage.solved()) {
            const TableId smallest = id.after_mill().less_a_stone();
            ASSERT_TRUE(!smallest.exists() || on_disk.contains(smallest.number())) << id.number();
        }
        pretend_to_solve({&stage, 1}, on_disk);
    }
    EXPECT_EQ(on_disk, numbers_where(is_essential));
}

TEST(Schedule, MaxStonesWritesOnlyEndings) {
    std::set<int> on_disk;
    pretend_to_solve(stages_after(on_disk, false, 11), on_disk);
    EXPECT_EQ(on_disk, numbers_where([](TableId id) { return !id.is_placing() && id.mover + id.opponent <= 11; }));
}

TEST(Schedule, AResumedSolveRepeatsNoStage) {
    const std::vector<Stage> whole = stages_after({}, false);
    for (std::size_t done = 1; done < whole.size(); ++done) {
        std::set<int> on_disk;
        pretend_to_solve(std::span{whole}.first(done), on_disk);
        const std::vector<Stage> rest = stages_after(on_disk, false);
        EXPECT_EQ(rest.size(), whole.size() - done);
        pretend_to_solve(rest, on_disk);
        EXPECT_EQ(on_disk, numbers_where(is_essential));
    }
}

TEST(Schedule, ALostTableIsSolvedAgainWithWhatItNeeds) {
    for (const TableId lost : {TableId{9, 9}, TableId{7, 8, 15}, TableId{0, 1, 1}}) {
        std::set<int> on_disk = numbers_where(is_essential);
        on_disk.erase(lost.number());
        pretend_to_solve(stages_after(on_disk, false), on_disk);
        EXPECT_EQ(on_disk, numbers_where(is_essential));
    }
}

}  // namespace merel::tables
