#include "engine/search/node.hpp"

#include <gtest/gtest.h>

#include <utility>

#include "engine/search/candidates.hpp"
#include "tests/support/fixtures.hpp"
#include "tests/support/scattered.hpp"

namespace merel::test {

TEST(Node, FollowsTheGame) {
    std::mt19937_64 random{5};
    for (int trial = 0; trial < 200; ++trial) {
        const Rules rules{.flying = trial % 2 == 0, .count_placements = trial % 3 == 0};
        Game game{rules, {scattered_position(random)}};
        Node node = Node::from(game.current());
        for (int ply = 0; ply < 30; ++ply) {
            const MoveList legal = legal_moves(game.position(), rules);
            ASSERT_EQ(node.is_lost(node.our_gait(rules), rules.variant), legal.empty());
            if (legal.empty()) break;
            const Move chosen = legal[random() % legal.size()];

            game.play(chosen);
            node = node.after(chosen, rules);
            ASSERT_EQ(node.clock, game.clock());
            ASSERT_EQ(node.our_count, count(game.position().ours()));
            ASSERT_EQ(node.their_count, count(game.position().theirs()));
        }
    }
}

TEST(Candidates, YieldEachTurnOnceAndBestFirst) {
    std::mt19937_64 random{6};
    for (int trial = 0; trial < 200; ++trial) {
        const MoveList legal = legal_moves(scattered_position(random), {});
        std::vector<Score> estimates;
        Candidates candidates;
        for (const Move move : legal) {
            estimates.push_back(static_cast<Score>(random() % 21) * 3000 - mate_score);
            candidates.add({move, estimates.back()});
        }
        std::vector<Move> taken;
        for (Score last = infinite_score; !candidates.empty();) {
            const auto [move, estimate] = candidates.take_best();
            ASSERT_LE(estimate, std::exchange(last, estimate));
            ASSERT_EQ(estimate, estimates.at(std::find(legal.begin(), legal.end(), move) - legal.begin()));
            taken.push_back(move);
        }
        ASSERT_TRUE(std::is_permutation(taken.begin(), taken.end(), legal.begin(), legal.end()));
    }
}

}  // namespace merel::test
