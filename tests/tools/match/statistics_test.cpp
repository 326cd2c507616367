// The expected figures are those of fastchess's own tests, for the same counts.
#include "tests/tools/match/support.hpp"

namespace merel::match {
namespace {

Tally games_of(std::int64_t wins, std::int64_t losses, std::int64_t draws) { return {.games = {losses, draws, wins}}; }

Tally pairs_of(const std::array<std::int64_t, 5>& pairs) { return {.pairs = pairs}; }

TEST(Elo, AgreesWithFastchess) {
    const auto expect = [](const Rating& found, const Rating& wanted) {
        EXPECT_NEAR(found.elo, wanted.elo, 0.006);
        EXPECT_NEAR(found.elo_error, wanted.elo_error, 0.006);
        EXPECT_NEAR(found.normalised_elo, wanted.normalised_elo, 0.006);
        EXPECT_NEAR(found.normalised_error, wanted.normalised_error, 0.006);
        EXPECT_NEAR(found.superiority, wanted.superiority, 0.00006);
    };
    expect(rate(games_of(136, 96, 111), Unit::game), {40.70, 30.43, 49.77, 36.77, 0.9960});
    expect(rate(pairs_of({34, 54, 63, 64, 75}), Unit::pair), {55.58, 27.65, 57.94, 28.28, 1});
    expect(rate(pairs_of({332, 433, 498, 333, 334}), Unit::pair), {-8.64, 10.33, -9.17, 10.96, 0.0505});
    expect(rate(pairs_of({7895, 8757, 5685, 568, 9999}), Unit::pair), {-21.04, 2.95, -19.01, 2.65, 0});
}

TEST(Elo, ResultsThatAreAllAlikeHaveNoErrorBars) {
    const Rating rating = rate(pairs_of({0, 0, 0, 3, 0}), Unit::pair);
    EXPECT_NEAR(rating.elo, 190.85, 0.006);
    EXPECT_TRUE(std::isnan(rating.elo_error));
    EXPECT_EQ(rating.superiority, 0.875);
    EXPECT_EQ(rate(games_of(0, 2, 0), Unit::game).superiority, 0.25);
}

TEST(SprtRatio, AgreesWithFastchess) {
    using enum EloModel;
    const auto expect = [](EloModel model, double elo0, double elo1, const Tally& tally, double wanted) {
        const Sprt sprt{.elo0 = elo0, .elo1 = elo1, .model = model};
        // fastchess stops its iteration sooner, which shows in the fifth digit.
        EXPECT_NEAR(sprt.log_likelihood_ratio(tally, tally.game_count() > 0 ? Unit::game : Unit::pair), wanted,
                    0.006 + std::abs(wanted) / 4000);
    };
    expect(normalized, 0, 2, games_of(36433, 36027, 68692), 0.92);
    expect(normalized, -1.75, 0.25, games_of(10871, 10650, 20431), 2.30);
    expect(normalized, 0, 10, games_of(4250, 0, 0), 120.56);
    expect(logistic, 0.5, 2.5, games_of(21404, 21184, 40708), -1.57);
    expect(logistic, 0, 2, games_of(57433, 57030, 106593), -2.59);
    expect(bayesian, 0, 2, games_of(68965, 68526, 128429), -1.26);
    expect(bayesian, 0.5, 2.5, games_of(21629, 21484, 41111), -1.13);
    expect(normalized, 0, 2, pairs_of({365, 16618, 36229, 16974, 390}), 2.25);
    expect(normalized, -1.75, 0.25, pairs_of({127, 4883, 10712, 5150, 104}), 3.01);
    expect(normalized, 0, 5, pairs_of({0, 0, 0, 0, 5550}), 111.82);
    expect(logistic, 0.5, 2.5, pairs_of({223, 9863, 21279, 10037, 246}), -3.07);
    expect(logistic, 0, 2, pairs_of({871, 26175, 55983, 26678, 821}), -4.98);
}

TEST(SprtRatio, DecidesOnlyPastItsBounds) {
    const Sprt sprt{.elo0 = 0, .elo1 = 5};
    EXPECT_EQ(sprt.accepted_hypothesis({}, Unit::pair), std::nullopt);
    EXPECT_EQ(sprt.accepted_hypothesis(pairs_of({0, 0, 3, 0, 0}), Unit::pair), std::nullopt);
    EXPECT_EQ(sprt.accepted_hypothesis(pairs_of({0, 0, 0, 0, 1}), Unit::pair), std::nullopt);
    EXPECT_EQ(sprt.accepted_hypothesis(pairs_of({10, 100, 500, 300, 50}), Unit::pair), 1);
    EXPECT_EQ(sprt.accepted_hypothesis(pairs_of({50, 300, 500, 100, 10}), Unit::pair), 0);
}

TEST(SprtRatio, IsFiniteForLopsidedCountsAndWideBounds) {
    for (const EloModel model : {EloModel::normalized, EloModel::logistic}) {
        for (std::size_t outcome = 0; outcome < 5; ++outcome) {
            for (const std::int64_t count : {1, 50, 1'000'000}) {
                Tally tally;
                tally.pairs[outcome] = count;
                const Sprt sprt{.elo0 = -200, .elo1 = 200, .model = model};
                const double ratio = sprt.log_likelihood_ratio(tally, Unit::pair);
                ASSERT_TRUE(std::isfinite(ratio)) << outcome << " " << count;
                EXPECT_TRUE(outcome == 2 || (ratio > 0) == (outcome > 2)) << outcome << " " << count << " " << ratio;
            }
        }
    }
}

Standings standings_of(const std::vector<std::pair<int, int>>& pairs) {
    Standings standings;
    const auto add = [&](const GameResult& result, std::size_t round) {
        standings.add(result);
        standings.pair_up(result, std::to_string(round));
    };
    // All first games come before any second one, as with many games at once.
    for (std::size_t i = 0; i < pairs.size(); ++i) add({"a", "b", pairs[i].first}, i);
    for (std::size_t i = 0; i < pairs.size(); ++i) add({"b", "a", 2 - pairs[i].second}, i);
    return standings;
}

TEST(ScoreboardText, HasTheLayoutOfFastchess) {
    std::vector<std::pair<int, int>> pairs;
    for (const auto& [count, first, second] :
         {std::array{34, 0, 0}, {54, 0, 1}, {31, 2, 0}, {32, 1, 1}, {64, 1, 2}, {75, 2, 2}}) {
        pairs.insert(pairs.end(), count, {first, second});
    }
    const Scoreboard board{.conditions = "10+0.1, 1t, 16MB"};
    EXPECT_EQ(board.ratings(standings_of(pairs)),
              "--------------------------------------------------\n"
              "Results of a vs b (10+0.1, 1t, 16MB):\n"
              "Elo: 55.58 +/- 27.65, nElo: 57.94 +/- 28.28\n"
              "LOS: 100.00 %, DrawRatio: 21.72 %, PairsRatio: 1.58\n"
              "Games: 580, Wins: 245, Losses: 153, Draws: 182, Points: 336.0 (57.93 %)\n"
              "Ptnml(0-2): [34, 54, 63, 64, 75], WL/DD Ratio: 0.97\n"
              "--------------------------------------------------\n");
}

TEST(ScoreboardText, CopesWithNothingButDraws) {
    const Scoreboard board{.sprt = Sprt{.elo0 = 0, .elo1 = 5}};
    const std::string text = board.summary(standings_of({{1, 1}, {1, 1}}));
    EXPECT_TRUE(has_text(text, "Elo: 0.00 +/- nan, nElo: nan +/- nan\nLOS: nan %"));
    EXPECT_TRUE(has_text(text, "(-2.94, 2.94) [0.00, 5.00]"));
}

TEST(ScoreboardText, HasTheLayoutOfCutechess) {
    const Scoreboard board{.as_cutechess = true, .unit = Unit::game};
    EXPECT_TRUE(has_text(board.summary(standings_of({{2, 1}, {0, 2}})),
                         "Score of a vs b: 2 - 1 - 1  [0.625] 4\nElo difference: 88.74 +/- "));
}

}  // namespace
}  // namespace merel::match
