#include "engine/searcher.hpp"

#include <gtest/gtest.h>

#include <set>
#include <thread>

#include "tests/support/fixtures.hpp"
#include "tests/support/scattered.hpp"

namespace merel::test {
namespace {

constexpr std::string_view sliding_position = ".W..W..B/.B.WBBW./BWBB.BBW w 0 0 2";

// Plain minimax over the referee's own rules: the score of a forced end within `depth` plies, or 0.
Score forced_score(Game& game, int depth, int ply = 0) {
    if (const auto outcome = game.outcome()) return outcome->winner ? mated_in(ply) : draw_score;
    if (depth == 0) return draw_score;
    Score best = -infinite_score;
    for (const Move move : game.legal_moves()) {
        game.play(move);
        best = std::max(best, -forced_score(game, depth - 1, ply + 1));
        game.undo();
    }
    return best;
}

void expect_playable(Game game, const Line& line) {
    ASSERT_FALSE(line.pv.empty());
    for (const Move move : line.pv) {
        ASSERT_TRUE(game.legal_moves().contains(move)) << to_text(game.current()) << ": " << to_text(move);
        game.play(move);
    }
    EXPECT_EQ(line.wdl.win + line.wdl.draw + line.wdl.loss, 1000);
}

}  // namespace

TEST(Searcher, GoesOnWithoutAHelperThatThrows) {
    Searcher searcher{1};
    ASSERT_TRUE(searcher.set_threads(2));
    std::atomic<bool> thrown{false};
    SearchControl control;
    control.checkpoint = [&, leader = std::this_thread::get_id()] {
        if (std::this_thread::get_id() == leader) {
            // Not atomic::wait, which can miss its notice in libstdc++ 12 on a system without futexes.
            while (!thrown) std::this_thread::yield();
            return;
        }
        thrown = true;
        throw std::bad_alloc{};
    };
    const Report report = searcher.run(Game{}, {.depth = 4}, {}, control);
    EXPECT_EQ(report.depth, 4);
    EXPECT_EQ(report.failed_helpers, 1);
    EXPECT_EQ(searcher.run(Game{}, {.depth = 4}).failed_helpers, 0);
}

TEST(Searcher, EveryLineIsLegalAndStopsWhereTheGameEnds) {
    std::mt19937_64 random{3};
    Searcher searcher{1};
    for (int trial = 0; trial < 150; ++trial) {
        const Rules rules{.flying = trial % 2 == 0, .no_mill_limit = trial % 3 == 0 ? 12 : 50};
        const Game game = trial % 4 == 0 ? Game{rules, {scattered_position(random)}}
                                         : random_game(random, static_cast<int>(random() % 70), rules);
        const Report last =
            searcher.run(game, {.nodes = 3000}, {.multi_pv = 1 + trial % 3}, {}, [&](const Report& report) {
                for (const Line& line : report.lines) expect_playable(game, line);
            });
        EXPECT_EQ(last.lines.empty(), game.outcome().has_value());
    }
}

TEST(Searcher, MateDistancesAgreeWithPlainMinimax) {
    std::mt19937_64 random{4};
    Searcher searcher{1};
    for (int mates = 0; mates < 40;) {
        Game game = random_game(random, 400, {.flying = false});
        for (int back = 1 + static_cast<int>(random() % 4); back > 0; --back) game.undo();
        const Score expected = forced_score(game, 4);
        if (expected == draw_score) continue;
        ++mates;
        searcher.clear();
        EXPECT_EQ(searcher.run(game, {.depth = 8}).lines.front().score, expected) << to_text(game.current());
    }
}

TEST(Searcher, ShortMatesAmongManyStonesAreFoundAtTheirOwnDepth) {
    for (const auto& [position, moves] : {std::pair{"....W.WB/.W.WWWW./..BBB... w 0 0 1", 2},
                                          {"WWWB.W.B/...B.W.B/B...BB.. b 0 0 5", 3},
                                          {"BB..WB../.....W../.WWBWW.W w 0 0 3", 3},
                                          {".......W/.B.BBBBB/.WW...BW b 0 0 3", 4}}) {
        const Report report = Searcher{1}.run(game_from(position), {.depth = 2 * moves - 1});
        EXPECT_EQ(report.lines.front().score, mate_in(2 * moves - 1)) << position;
    }
}

TEST(Searcher, AnUnfinishedDepthLeavesAReplyToPonder) {
    const Game game = game_from("..BW.BB./..WB..B./BBW....B b 0 0 0");
    for (std::uint64_t nodes = 2000; nodes < 30'000; nodes += 1500) {
        EXPECT_GT(Searcher{1}.run(game, {.nodes = nodes}).lines.front().pv.size(), 1U) << nodes;
    }
}

TEST(Searcher, AMateLimitEndsWithOrWithoutAMate) {
    Searcher searcher{1};
    const Report found = searcher.run(game_from("BWBWB.BW/.....W.W/W....... w 0 0 0"), {.mate = 3});
    EXPECT_EQ(to_text(found.best_move()), "d2-d1");
    EXPECT_EQ(found.lines.front().score, mate_in(1));
    EXPECT_EQ(searcher.run(Game{}, {.mate = 2}).depth, 3);
}

TEST(Searcher, TheLoserTakesAThirdRepetition) {
    const Game game = game_from("W...B..B/.W.B.BWB/B..BW.B. b 0 0 0", "g1-d1 a7-d7 d1-g1 d7-a7 g1-d1 a7-d7 d1-g1");
    const Line line = Searcher{1}.run(game, {.depth = 6}).lines.front();
    EXPECT_EQ(to_text(line.pv), "d7-a7");
    EXPECT_EQ(line.score, draw_score);
}

TEST(Searcher, AMateFromAnEarlierSearchIsNotTrustedOnceTheClockForbidsIt) {
    Searcher searcher{1};
    EXPECT_EQ(searcher.run(game_from("WW.W.W.W/..B...B./..B..... b 0 0 0"), {.depth = 6}).lines.front().score,
              mated_in(2));
    EXPECT_EQ(searcher.run(game_from("WW.W.W.W/..B...B./..B..... b 0 0 49"), {.depth = 6}).lines.front().score,
              draw_score);
}

TEST(Searcher, MultiPvGivesDistinctTurnsBestFirst) {
    const Report report = Searcher{1}.run(Game{}, {.depth = 4}, {.multi_pv = 100});
    std::set<std::string> turns;
    for (const Line& line : report.lines) turns.insert(to_text(line.pv.front()));
    EXPECT_EQ(turns.size(), 24U);
    EXPECT_TRUE(std::is_sorted(report.lines.begin(), report.lines.end(),
                               [](const Line& a, const Line& b) { return a.score > b.score; }));
}

TEST(Searcher, KeepsToTheGivenTurns) {
    const Move corner = *parse_move("g1");
    EXPECT_EQ(Searcher{1}.run(Game{}, {.depth = 5, .search_moves = {corner}}).best_move(), corner);
}

TEST(Searcher, AClearedSearcherRepeatsItself) {
    Searcher searcher{1};
    const Game game = game_from(sliding_position);
    const Report first = searcher.run(game, {.depth = 9});
    searcher.clear();
    const Report second = searcher.run(game, {.depth = 9});
    EXPECT_EQ(second.nodes, first.nodes);
    EXPECT_EQ(second.lines.front().pv, first.lines.front().pv);
}

TEST(Searcher, SeedsVaryThePlayRepeatably) {
    const auto opening = [](std::uint64_t seed) {
        return to_text(Searcher{1}.run(Game{}, {.depth = 4}, {.seed = seed}).best_move());
    };
    std::set<std::string> openings;
    for (std::uint64_t seed = 1; seed <= 20; ++seed) openings.insert(opening(seed));
    EXPECT_GE(openings.size(), 3U);
    EXPECT_EQ(opening(7), opening(7));
}

TEST(Searcher, KeepsToANodeLimit) {
    const auto nodes = Searcher{1}.run(Game{}, {.nodes = 5000}).nodes;
    EXPECT_GE(nodes, 5000U);
    EXPECT_LE(nodes, 5000U + max_moves);  // the turns of a node are counted together
}

TEST(Searcher, HasATurnHoweverEarlyItIsStopped) {
    SearchControl control;
    control.stop = true;
    const Game game = game_from(sliding_position);
    EXPECT_TRUE(game.legal_moves().contains(Searcher{1}.run(game, {}, {}, control).best_move()));
}

TEST(Searcher, TimeLimitsWaitForThePonderHit) {
    SearchControl control;
    control.pondering = true;
    const Report last = Searcher{1}.run(Game{}, {.move_time = Milliseconds{0}}, {}, control, [&](const Report& report) {
        if (report.depth == 6) control.pondering = false;
    });
    EXPECT_EQ(last.depth, 6);
}

TEST(Searcher, HelperThreadsGiveLegalLinesAndCanBeStopped) {
    Searcher searcher{1};
    const Game game = game_from(sliding_position);
    for (const int threads : {3, 1, 2}) {
        ASSERT_TRUE(searcher.set_threads(threads));
        expect_playable(game, searcher.run(game, {.depth = 9}).lines.front());
        SearchControl control;
        const std::jthread stopper{[&] {
            std::this_thread::sleep_for(Milliseconds{20});
            control.stop = true;
        }};
        expect_playable(game, searcher.run(game, {}, {}, control).lines.front());
    }
}

TEST(Searcher, RefusesAHashThatNoMachineHasAndSearchesOn) {
    Searcher searcher{1};
    EXPECT_FALSE(searcher.set_hash(std::size_t{1} << 40));
    EXPECT_FALSE(searcher.set_threads(0));
    EXPECT_EQ(searcher.run(Game{}, {.depth = 2}).depth, 2);
}

}  // namespace merel::test
