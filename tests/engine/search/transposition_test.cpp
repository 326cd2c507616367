#include "engine/search/transposition.hpp"

#include <gtest/gtest.h>

#include <thread>

#include "engine/search/stored_score.hpp"
#include "tests/support/fixtures.hpp"

namespace merel::test {

TEST(Transposition, ReturnsWhatWasStoredAndNothingElse) {
    TranspositionTable table{1};
    const Move move{point_at(23), point_at(22), point_at(0)};
    table.store(77, {move, mated_in(9), max_depth, Bound::upper, 31});
    const auto entry = table.find(77);
    EXPECT_EQ(entry.move, move);
    EXPECT_EQ(entry.score, mated_in(9));
    EXPECT_EQ(entry.depth, max_depth);
    EXPECT_EQ(entry.bound, Bound::upper);
    EXPECT_EQ(entry.plies_left, 31);
    EXPECT_EQ(table.find(78).bound, Bound::none);
    EXPECT_EQ(table.find(0).bound, Bound::none);
}

TEST(Transposition, AClearedEntryStaysGoneWhenTheGenerationWraps) {
    TranspositionTable table{1};
    for (int search = 0; search < 5; ++search) table.begin_search();
    table.store(77, {.depth = 3, .bound = Bound::exact});
    table.clear();
    for (int search = 0; search < 70'000; ++search) {
        table.begin_search();
        ASSERT_EQ(table.find(77).bound, Bound::none);
    }
}

TEST(Transposition, DeepEntriesOutliveAFloodOfShallowOnes) {
    TranspositionTable table{1};
    table.store(1, {.depth = 20, .bound = Bound::exact});
    for (Key key = 2; key < 300'000; ++key) table.store(key, {.depth = 1, .bound = Bound::lower});
    EXPECT_EQ(table.find(1).depth, 20);
    EXPECT_GT(table.fullness(), 900);
}

TEST(Transposition, AShortSearchKeepsToAPartThatGrowsUntilItIsCleared) {
    TranspositionTable table{1};
    const auto flooded_share = [&](std::uint64_t expected_nodes) {
        table.begin_search(expected_nodes);
        for (Key key = 1; key < 300'000; ++key) table.store(key, {.depth = 1, .bound = Bound::lower});
        return table.fullness();
    };
    EXPECT_EQ(flooded_share(1), 62);
    EXPECT_EQ(flooded_share(30'000), 250);
    EXPECT_EQ(flooded_share(1), 250);
    EXPECT_GT(flooded_share(1'000'000), 900);
    table.clear();
    EXPECT_EQ(flooded_share(1), 62);
    EXPECT_GT(flooded_share(TranspositionTable::endless), 900);
}

TEST(Transposition, EverySearchFindsWhatLongerAndShorterOnesStored) {
    TranspositionTable table{5};
    Key stored = 0;
    for (const std::uint64_t nodes : {10, 10'000, 10, 50'000, 200'000, 50'000, 9'000'000, 10}) {
        table.begin_search(nodes);
        for (Key key = 1; key <= stored; ++key) ASSERT_EQ(table.find(key).score, static_cast<Score>(key)) << nodes;
        for (int i = 0; i < 100; ++i) {
            ++stored;
            table.store(stored, {.score = static_cast<Score>(stored), .depth = 3, .bound = Bound::exact});
        }
    }
}

TEST(Transposition, RacingWritersNeverMixTwoEntries) {
    TranspositionTable table{1};
    std::atomic<int> wrong{0};
    const auto score_for = [](Key key) { return static_cast<Score>(key % 2999); };
    const auto hammer = [&](std::uint64_t seed) {
        std::mt19937_64 random{seed};
        for (int i = 0; i < 100'000; ++i) {
            const Key key = random() % 200'000;
            const auto entry = table.find(key);
            if (entry.bound != Bound::none && entry.score != score_for(key)) ++wrong;
            table.store(key, {.score = score_for(key), .depth = 1, .bound = Bound::exact});
        }
    };
    std::thread rival{hammer, 1};
    hammer(2);
    rival.join();
    EXPECT_EQ(wrong, 0);
}

TEST(StoredScore, AMateIsBelievedOnlyIfTheClockAllowsIt) {
    const TranspositionTable::Entry mate{.score = mate_in(9), .depth = 4, .bound = Bound::lower, .plies_left = 40};
    EXPECT_TRUE(bounds(mate, Bound::lower, 9));
    EXPECT_FALSE(bounds(mate, Bound::lower, 8));
    EXPECT_FALSE(bounds(mate, Bound::upper, 40));
}

TEST(StoredScore, ADrawByTheClockIsNotBelievedWithMoreTime) {
    const TranspositionTable::Entry draw{.score = 0, .depth = 8, .bound = Bound::exact, .plies_left = 3};
    EXPECT_TRUE(bounds(draw, Bound::upper, 2));
    EXPECT_FALSE(bounds(draw, Bound::upper, 4));
}

}  // namespace merel::test
