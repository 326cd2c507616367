#include <gtest/gtest.h>

#include <algorithm>

#include "engine/eval/evaluator.hpp"
#include "engine/searcher.hpp"
#include "tests/support/fixtures.hpp"
#include "tests/support/scattered.hpp"
#include "tests/support/sparring.hpp"

namespace merel::test {
namespace {

bool wins_plainly(const Position& position, const Rules& rules, int turns) {
    return turns > 0 && std::ranges::any_of(legal_moves(position, rules), [&](Move move) {
               const Position next = position.after(move);
               const auto fails = [&](Move reply) { return wins_plainly(next.after(reply), rules, turns - 1); };
               return !rules.is_drawn_full(next) && std::ranges::all_of(legal_moves(next, rules), fails);
           });
}

}  // namespace

TEST(VariantSearch, FindsTheMatesThatAPlainSearchFinds) {
    std::mt19937_64 random{1};
    Searcher searcher{1};
    for (const Rules& rules : {lasker_rules, twelve_rules}) {
        int mates = 0;
        for (int trial = 0; trial < 400; ++trial) {
            const Game game{rules, {scattered_position(random, rules.variant)}};
            if (game.outcome() || is_too_few(game.position().total(other(game.position().side())))) continue;
            const Score score = searcher.run(game, {.mate = 2}, {.built_in_endings = false}).lines.front().score;
            const bool wins = wins_plainly(game.position(), rules, 2);
            ASSERT_EQ(score >= mate_in(3), wins) << to_text(rules.variant) << ' ' << to_text(game.current());
            mates += wins ? 1 : 0;
        }
        EXPECT_GT(mates, 10);
    }
}

TEST(VariantSearch, ScoresAFullBoardByItsRule) {
    Searcher searcher{1};
    const auto score = [&](const Rules& rules) {
        return searcher.run(game_from(all_but_full, "", rules), {.depth = 3}).lines.front().score;
    };
    EXPECT_EQ(score(twelve_rules), mate_in(1));
    EXPECT_EQ(score(drawing_twelve_rules), draw_score);
}

// e5-c5 takes a third stone with diagonals alone, and the built-in endings must not say otherwise.
TEST(VariantSearch, BelievesNothingOfAnotherGame) {
    Searcher searcher{1};
    const auto best = [&](const Rules& rules) {
        return searcher.run(game_from("W......./W..B.B../..W...B. w 0 0 0", "", rules), {.depth = 4}).lines.front();
    };
    for (int round = 0; round < 2; ++round) {
        EXPECT_EQ(best(twelve_rules).score, mate_in(1));
        EXPECT_NE(best({}).score, mate_in(1));
        EXPECT_NE(best(lasker_rules).score, mate_in(1));
    }
    EXPECT_FALSE(searcher.run(Game{lasker_rules}, {.depth = 4}).lines.front().exact);
}

TEST(VariantSearch, EveryContextNamesARowAndAStageOfTheNetwork) {
    std::mt19937_64 random{2};
    for (int trial = 0; trial < 20'000; ++trial) {
        const Rules rules{.flying = trial % 4 != 0, .variant = all_variants[trial % all_variants.size()]};
        const Features features = features_of(scattered_position(random, rules.variant), rules, trial % 60);
        ASSERT_GE(features.rows[pattern_count], first_count_row);
        ASSERT_LT(features.rows[pattern_count], features.rows[pattern_count + 1]);
        ASSERT_LT(features.rows[pattern_count + 1], row_count);
        ASSERT_LT(features.stage, stage_count);
    }
}

TEST(VariantSearch, EachLevelBeatsTheOneBelow) {
    for (const Rules& rules : {lasker_rules, drawing_twelve_rules}) {
        EXPECT_GT(spar(level_player(Level::easy), random_mover, 20, rules).percent(), 70);
        EXPECT_GT(spar(level_player(Level::medium), level_player(Level::easy), 20, rules).percent(), 65);
        EXPECT_GT(spar(skill_player(19), level_player(Level::medium), 6, rules).percent(), 70);
    }
}

}  // namespace merel::test
