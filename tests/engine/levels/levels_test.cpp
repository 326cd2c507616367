#include "engine/levels/levels.hpp"

#include <gtest/gtest.h>

#include <set>

#include "engine/searcher.hpp"
#include "tests/support/fixtures.hpp"
#include "tests/support/sparring.hpp"

namespace merel::test {
namespace {

constexpr std::array limited_levels{Level::easy, Level::medium, Level::hard};

// In how many of 100 seeds the level stops White's mill on f6.
int blocks_of(Level level) {
    const Game game = game_from("", "b6 a1 d6");
    int blocks = 0;
    for (int seed = 1; seed <= 100; ++seed) blocks += to_text(level_player(level)(game, seed)) == "f6" ? 1 : 0;
    return blocks;
}

TEST(Skills, EachFourthStepIsStronger) {
    for (int skill = 4; skill <= 16; skill += 4) {
        EXPECT_GT(spar(skill_player(skill), skill_player(skill - 4), 12).percent(), 55) << skill;
    }
}

TEST(Skills, DependOnTheGameAndTheSeedAlone) {
    const Game game = game_from("", "d6 f4 b4 d2 f6 b6 c4 a4");
    Searcher used{4};
    ASSERT_TRUE(used.set_threads(2));
    for (int skill = 0; skill < max_skill; ++skill) {
        const SearchOptions options{.seed = 5, .skill = skill};
        used.run(game, {.depth = 4});
        const Report hurried = used.run(game, {.move_time = Milliseconds{0}}, options);
        const Report fresh = Searcher{1}.run(game, {}, options);
        EXPECT_EQ(hurried.lines.front().pv, fresh.lines.front().pv) << skill;
        EXPECT_EQ(hurried.nodes, fresh.nodes) << skill;
    }
}

TEST(Skills, PlayTheSameTurnHoweverManyLinesAreShown) {
    const Game game = game_from("", "d6 f4 d2 b4 g4 d7 a4 d5");
    for (int skill = 0; skill < max_skill; ++skill) {
        for (std::uint64_t seed = 1; seed <= 4; ++seed) {
            const Report several = play_with_skill(game, {}, {.multi_pv = 3, .seed = seed, .skill = skill});
            ASSERT_EQ(several.lines.size(), 3);
            ASSERT_EQ(several.best_move(), play_with_skill(game, {}, {.seed = seed, .skill = skill}).best_move());
        }
    }
}

TEST(Skills, YieldToANamedLevel) {
    const Game game = game_from("", "d6 f4 b4 d2");
    EXPECT_EQ(Searcher{1}.run(game, {}, {.level = Level::hard, .seed = 1, .skill = 0}).nodes,
              play_at_level(game, {}, {.level = Level::hard, .seed = 1}).nodes);
}

TEST(Levels, EasyTakesEveryMill) {
    std::mt19937_64 random{1};
    int chances = 0;
    for (int seed = 1; seed <= 400; ++seed) {
        const Game game = random_game(random, seed % 60);
        const MoveList legal = game.legal_moves();
        if (legal.empty() || !legal[0].is_capture()) continue;
        ++chances;
        Game next = game;
        next.play(level_player(Level::easy)(game, seed));
        EXPECT_TRUE(next.moves().back().is_capture() || next.outcome()) << to_text(game.current());
    }
    EXPECT_GT(chances, 30);
}

TEST(Levels, OverlookFewerThreatsAsTheyRise) {
    const int easy = blocks_of(Level::easy);
    EXPECT_GT(easy, 35);
    EXPECT_LT(easy, 75);
    EXPECT_GT(blocks_of(Level::medium), 85);
    EXPECT_EQ(blocks_of(Level::hard), 100);
}

TEST(Levels, WinAtOnceWhenTheyCan) {
    const Game game = game_from("BWBWB.BW/.....W.W/W....... w 0 0 0");
    for (const Level level : limited_levels) {
        const Report report = play_at_level(game, {}, {.level = level});
        EXPECT_EQ(to_text(report.best_move()), "d2-d1");
        EXPECT_EQ(report.lines.front().score, mate_in(1));
    }
}

TEST(Levels, EachBeatsTheOneBelow) {
    EXPECT_GE(spar(level_player(Level::easy), random_mover, 100).percent(), 75);
    EXPECT_GE(spar(level_player(Level::medium), level_player(Level::easy), 60).percent(), 75);
    EXPECT_GE(spar(level_player(Level::hard), level_player(Level::medium), 12).percent(), 75);
}

TEST(Levels, EasyLosesAFairShareToOneWhoOnlyClosesAndStopsMills) {
    const Tally easy = spar(level_player(Level::easy), mill_watcher, 100);
    EXPECT_GE(easy.losses, 25);
    EXPECT_GE(easy.wins, 15);
}

TEST(Levels, ASeedRepeatsAGameAndOtherSeedsOpenDifferently) {
    for (const Level level : limited_levels) {
        const Player player = level_player(level);
        EXPECT_EQ(play_out(player, player, 7).moves(), play_out(player, player, 7).moves());
        for (const bool seeded : {true, false}) {
            std::set<std::string> openings;
            for (int seed = 1; seed <= 20; ++seed) {
                Game game;
                for (int ply = 0; ply < 4; ++ply) game.play(player(game, seeded ? seed : 0));
                openings.insert(to_text(game.moves()));
            }
            EXPECT_GE(openings.size(), 8U);
        }
    }
}

TEST(Levels, PlayLegalTurnsAndNoneWhenTheGameIsOver) {
    std::mt19937_64 random{2};
    for (int trial = 0; trial < 150; ++trial) {
        const Game game = random_game(random, trial, {.flying = trial % 2 == 0});
        const Move move = level_player(limited_levels[trial % 3])(game, 1);
        EXPECT_TRUE(game.outcome() ? move.is_none() : game.legal_moves().contains(move)) << to_text(game.current());
    }
}

TEST(Levels, KeepToSearchMovesAndListMoreLinesWithoutChangingTheChoice) {
    const Game game = game_from("", "d6 f4");
    const Limits limits{.search_moves = {*parse_move("a1"), *parse_move("g7"), *parse_move("c3")}};
    for (const Level level : limited_levels) {
        const Report report = play_at_level(game, limits, {.multi_pv = 5, .level = level, .seed = 3});
        std::set<std::string> listed;
        for (const Line& line : report.lines) listed.insert(to_text(line.pv));
        EXPECT_EQ(listed, (std::set<std::string>{"a1", "c3", "g7"}));
        EXPECT_EQ(report.best_move(), play_at_level(game, limits, {.level = level, .seed = 3}).best_move());
    }
}

TEST(Levels, TheSearcherPlaysThemWhateverTheTime) {
    const Game game = game_from("", "d6 f4 d2 b4");
    Searcher searcher{1};
    for (const Level level : limited_levels) {
        for (const int milliseconds : {0, 60'000}) {
            int reports = 0;
            const Report report = searcher.run(game, {.move_time = Milliseconds{milliseconds}},
                                               {.level = level, .seed = 5}, {}, [&](const Report&) { ++reports; });
            EXPECT_EQ(report.best_move(), level_player(level)(game, 5));
            EXPECT_EQ(reports, 1);
        }
    }
}

}  // namespace
}  // namespace merel::test
