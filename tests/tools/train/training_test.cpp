#include <gtest/gtest.h>

#include <set>

#include "tests/support/scattered.hpp"
#include "tools/train/assessment.hpp"
#include "tools/train/dataset.hpp"
#include "tools/train/lesson.hpp"
#include "tools/train/objective.hpp"
#include "tools/train/playout.hpp"
#include "tools/train/self_play.hpp"

namespace merel::train {
namespace {

// A made-up game, won by whoever has more stones.
std::vector<Sample> samples_by_count(std::uint64_t seed) {
    std::mt19937_64 random{seed};
    std::vector<Sample> samples;
    while (samples.size() < 3000) {
        const Position position = test::scattered_position(random);
        // Each stage learns apart, so few are used.
        const auto is_middling = [](Bitboard stones) { return count(stones) >= 5 && count(stones) <= 7; };
        if (position.hands() > 0 || !is_middling(position.ours()) || !is_middling(position.theirs())) continue;
        samples.push_back(Sample::of(position, {}));
        samples.back().result = std::clamp(count(position.ours()) - count(position.theirs()), -1, 1);
    }
    return samples;
}

std::vector<WeightRow> rows_after_a_short_lesson(std::uint64_t seed) {
    learning::Model model{seed};
    teach(model, Variant::nine, {samples_by_count(1)}, {.examples = 2000});
    return {model.weights().rows.begin(), model.weights().rows.end()};
}

}  // namespace

TEST(Training, TheEngineFollowsARuleThatWasLearnt) {
    const std::vector<Sample> unseen = samples_by_count(2);
    learning::Model model{1};
    EXPECT_GT(assess(model.weights(), Variant::nine, unseen)[1].wrong, 0.5);
    teach(model, Variant::nine, {samples_by_count(1)}, {.examples = 100'000});
    EXPECT_LT(assess(model.weights(), Variant::nine, unseen)[1].wrong, 0.2);
}

TEST(Training, TheSeedDecidesTheWeights) {
    const std::vector<WeightRow> first = rows_after_a_short_lesson(1);
    EXPECT_TRUE(first == rows_after_a_short_lesson(1));
    EXPECT_FALSE(first == rows_after_a_short_lesson(2));
}

TEST(Training, AModelGoesOnFromGivenWeights) {
    const Weights& start = trained_weights(Variant::nine);
    const std::vector<Sample> samples = samples_by_count(5);
    learning::Model model{1, start};
    teach(model, Variant::nine, {samples}, {.examples = 50'000, .first_rate = 0});
    for (const Sample& sample : samples) {
        const Features features = example_from(sample, Variant::nine, 0).features;
        ASSERT_EQ(Evaluator{model.weights()}(features), Evaluator{start}(features));
    }
}

TEST(Training, APositionIsHeldOutWithAllItsImages) {
    std::mt19937_64 random{3};
    std::set<Key> keys;
    for (int trial = 0; trial < 25'600; ++trial) {
        const Position position = test::scattered_position(random);
        ASSERT_EQ(class_of(transform(position, trial % symmetry_count)), class_of(position));
        keys.insert(class_of(position));
    }
    EXPECT_NEAR(std::ranges::count_if(keys, is_held_out), keys.size() / 256.0, 30);
}

TEST(Training, AWinThatOutlastsTheClockIsADraw) {
    Sample sample = samples_by_count(4).front();
    sample.result = 1;
    sample.plies = 21;
    sample.timed = 1;
    const auto result_with_clock = [&](std::uint64_t clock) {
        return example_from(sample, Variant::nine, ((2 * clock + 1) << 31) / longest_horizon | 1).result;
    };
    EXPECT_EQ(result_with_clock(29), 1);
    EXPECT_EQ(result_with_clock(30), 0);
}

TEST(Training, AScoreMeansTheChanceThatTheEngineSays) {
    EXPECT_NEAR(learning::chance_to_win(winning_lead), 0.5, 1e-4);
    EXPECT_NEAR(learning::chance_to_win(winning_lead + lead_spread), 0.7311, 1e-4);
}

TEST(Training, APlayoutRepeatsFromItsSeedAndFitsInSamples) {
    const auto positions_from = [](std::uint64_t seed, const Rules& rules = {}) {
        std::vector<Position> found;
        play_out(Evaluator{rules.variant}, rules, seed, found);
        return found;
    };
    EXPECT_EQ(positions_from(5), positions_from(5));
    EXPECT_NE(positions_from(5), positions_from(6));
    for (std::uint64_t seed = 0; seed < 45; ++seed) {
        const Rules rules{.flying = seed % 2 == 0, .variant = trained_variants[seed % trained_variants.size()]};
        for (const Position& position : positions_from(seed, rules)) {
            ASSERT_EQ(class_of(Sample::of(position, rules).position(rules.variant)), class_of(position));
            ASSERT_EQ(Sample::of(position, rules).rules(rules.variant), rules);
        }
    }
}

TEST(Training, TheGuideForAWinGrowsWithEachStoneThatTheLoserLacks) {
    const Rules rules{.variant = Variant::twelve};
    const auto guide = [&](int stones) {
        return guide_for(tables::TableId::of(rules.variant, stones, stones).any_position(), rules, 1, 1);
    };
    EXPECT_FLOAT_EQ(guide(12), guide_for(tables::TableId{9, 9}.any_position(), {}, 1, 1));
    for (int stones = 12; stones > fewest_stones; --stones) EXPECT_GT(guide(stones - 1), guide(stones));
}

TEST(Training, SelfPlayRepeatsAGameFromItsSeed) {
    const auto player = std::make_unique<SelfPlay>();
    const Game first = player->play(5, {});
    EXPECT_NE(player->play(6, {}).moves(), first.moves());
    EXPECT_EQ(player->play(5, {}).moves(), first.moves());
}

TEST(Training, RefusesAFolderWithoutTables) {
    EXPECT_THROW((Dataset{trained_weights(Variant::nine), {.tables = "no-such-folder", .games = 1}}),
                 std::runtime_error);
}

}  // namespace merel::train
