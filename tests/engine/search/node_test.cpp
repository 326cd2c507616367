#include "engine/search/node.hpp"

#include <gtest/gtest.h>

#include "engine/search/ordering.hpp"
#include "tests/support/fixtures.hpp"
#include "tests/support/scattered.hpp"

namespace merel::test {

TEST(Node, FollowsTheGameAndThePickerYieldsEachLegalTurnOnce) {
    std::mt19937_64 random{5};
    const History history;
    for (int trial = 0; trial < 200; ++trial) {
        const Rules rules{.flying = trial % 2 == 0, .count_placements = trial % 3 == 0};
        Game game{rules, {scattered_position(random)}};
        Node node = Node::from(game.current());
        for (int ply = 0; ply < 30; ++ply) {
            const MoveList legal = legal_moves(game.position(), rules);
            ASSERT_EQ(node.is_lost(node.our_gait(rules)), legal.empty());
            if (legal.empty()) break;
            const Move chosen = legal[random() % legal.size()];

            MovePicker picker{node, rules, history, {}, chosen, MovePicker::Scope::all};
            std::vector<Move> picked;
            for (Move move = picker.next(); !move.is_none(); move = picker.next()) picked.push_back(move);
            ASSERT_EQ(picked.front(), chosen);
            ASSERT_TRUE(std::is_permutation(picked.begin(), picked.end(), legal.begin(), legal.end()));

            game.play(chosen);
            node = node.after(chosen, rules);
            ASSERT_EQ(node.clock, game.clock());
            ASSERT_EQ(node.our_count, count(game.position().ours()));
            ASSERT_EQ(node.their_count, count(game.position().theirs()));
        }
    }
}

}  // namespace merel::test
