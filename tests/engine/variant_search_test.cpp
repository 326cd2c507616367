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
               const Position next = after_turn(position, move, rules);
               const auto fails = [&](Move reply) {
                   return wins_plainly(after_turn(next, reply, rules), rules, turns - 1);
               };
               return !rules.is_drawn_full(next) && std::ranges::all_of(legal_moves(next, rules), fails);
           });
}

}  // namespace

TEST(VariantSearch, FindsTheMatesThatAPlainSearchFinds) {
    std::mt19937_64 random{1};
    Searcher searcher{1};
    for (const Rules& rules :
         {lasker_rules, twelve_rules, morabaraba_rules,
          Rules{.variant = Variant::twelve, .double_mill_takes_two = true},
          Rules{.take_from_mills = TakeFromMills::never}, Rules{.take_from_mills = TakeFromMills::always}}) {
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

TEST(VariantSearch, ABanDelaysARunningMill) {
    Searcher searcher{1};
    const auto plies_to_win = [&](const Rules& rules) {
        const Game game = game_from("....B.B./WWW.B.../W.W.B... w 0 0 0", "", rules);
        return mate_plies(searcher.run(game, {.mate = 4}, {.built_in_endings = false}).lines.front().score);
    };
    EXPECT_EQ(plies_to_win({.flying = false, .variant = Variant::twelve}), 3);
    EXPECT_GT(plies_to_win({.flying = false, .variant = Variant::morabaraba}), 3);
}

TEST(VariantSearch, SeesNoMateBeyondTheGamesLongest) {
    Searcher searcher{1};
    const auto score = [&](int max_plies, std::string_view turns) {
        const Game game =
            game_from("....B.B./WWW.B.../W.W.B... w 0 0 0", turns, {.flying = false, .max_plies = max_plies});
        return searcher.run(game, {.depth = 10}).lines.front().score;
    };
    EXPECT_EQ(score(3, ""), mate_in(3));
    EXPECT_EQ(score(2, ""), draw_score);
    // The same position twice under the same rules, so that the first search's entries are there for the second.
    EXPECT_EQ(score(6, ""), mate_in(3));
    EXPECT_EQ(score(6, "c5-c4 a1-a4 c4-c5 a4-a1"), draw_score);
}

TEST(VariantSearch, PlaysLegallyUnderAnyHouseRules) {
    std::mt19937_64 random{3};
    Searcher searcher{1};
    for (int trial = 0; trial < 24; ++trial) {
        Game game{{.variant = all_variants[trial % 4],
                   .double_mill_takes_two = trial % 8 < 6,
                   .take_from_mills = static_cast<TakeFromMills>(trial % 3),
                   .endgame_limit = trial % 5,
                   .repetitions = trial % 2 * 2,
                   .max_plies = 60}};
        while (!game.outcome()) {
            const int skill = static_cast<int>(random() % 2 == 0 ? max_skill : random() % max_skill);
            const Report report = searcher.run(game, {.nodes = 2000}, {.seed = 1, .skill = skill});
            Game line = game;
            for (const Move move : report.lines.front().pv) {
                ASSERT_TRUE(line.legal_moves().contains(move)) << trial << ' ' << to_text(line.moves());
                line.play(move);
            }
            game.play(report.best_move());
        }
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
        const Rules rules{.flying = trial % 3 != 0, .variant = all_variants[trial % all_variants.size()]};
        const Features features = features_of(scattered_position(random, rules.variant), rules, trial % 60);
        ASSERT_GE(features.rows[pattern_count], first_count_row);
        ASSERT_LT(features.rows[pattern_count], features.rows[pattern_count + 1]);
        ASSERT_LT(features.rows[pattern_count + 1], row_count);
        ASSERT_LT(features.stage, stage_count);
    }
}

TEST(VariantSearch, EachLevelBeatsTheOneBelow) {
    for (const Rules& rules : {lasker_rules, morabaraba_rules}) {
        EXPECT_GT(spar(level_player(Level::easy), random_mover, 20, rules).percent(), 70);
        EXPECT_GT(spar(level_player(Level::medium), level_player(Level::easy), 20, rules).percent(), 65);
        EXPECT_GT(spar(skill_player(19), level_player(Level::medium), 6, rules).percent(), 70);
    }
}

}  // namespace merel::test
