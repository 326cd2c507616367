#include "engine/search/job.hpp"

#include <gtest/gtest.h>

namespace merel::test {

TEST(Job, ExpectsTheNodesOfItsTightestLimit) {
    const Game game;
    TranspositionTable table{1};
    SearchControl control;
    const auto expected = [&](const Limits& limits, int threads = 1) {
        return Job{game, limits, {}, control, table}.expected_nodes(threads);
    };
    EXPECT_EQ(expected({.nodes = 5000}), 5000);
    EXPECT_EQ(expected({.depth = 3, .nodes = 1'000'000}), expected({.depth = 3}));
    EXPECT_EQ(expected({.depth = 30, .nodes = 5000}), 5000);
    EXPECT_GT(expected({.move_time = Milliseconds{10}}), 200'000);
    EXPECT_GT(expected({.move_time = Milliseconds{10}}, 4), 800'000);
    EXPECT_GT(expected({.depth = max_depth}), 1'000'000'000);
    EXPECT_EQ(expected({}), TranspositionTable::endless);
    EXPECT_EQ(expected({.depth = 9, .mate = 5}), TranspositionTable::endless);
    control.pondering = true;
    EXPECT_EQ(expected({.move_time = Milliseconds{10}}), TranspositionTable::endless);
}

}  // namespace merel::test
