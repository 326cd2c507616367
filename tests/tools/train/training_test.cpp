#include <gtest/gtest.h>

#include <set>

#include "tests/support/scattered.hpp"
#include "tools/train/assessment.hpp"
#include "tools/train/dataset.hpp"
#include "tools/train/model.hpp"
#include "tools/train/self_play.hpp"

namespace merel::train {
namespace {

// A made-up game, won by whoever has more stones.
std::vector<Sample> samples_by_count(std::uint64_t seed) {
    std::mt19937_64 random{seed};
    std::vector<Sample> samples;
    while (samples.size() < 3000) {
        const Position position = test::scattered_position(random);
        if (position.our_hand() + position.their_hand() > 0) continue;
        const int lead = count(position.ours()) - count(position.theirs());
        samples.push_back(
            {.key = Sample::key_of(position), .result = static_cast<std::int8_t>(std::clamp(lead, -1, 1))});
    }
    return samples;
}

std::unique_ptr<Weights> briefly_trained(std::uint64_t seed) {
    std::vector<Sample> samples = samples_by_count(1);
    Model model{seed};
    model.fit(samples, 1);
    return model.quantised();
}

}  // namespace

TEST(Training, LearnsARuleAndTheEngineComputesWhatWasLearnt) {
    std::vector<Sample> samples = samples_by_count(1);
    const std::vector<Sample> unseen = samples_by_count(2);
    Model model{1};
    EXPECT_GT(assess(*model.quantised(), unseen)[1].wrong, 0.5);
    model.fit(samples, 20'000);
    const auto weights = model.quantised();
    EXPECT_LT(assess(*weights, unseen)[1].wrong, 0.1);
    for (const Sample& sample : std::span{unseen}.first(300)) {
        const Features features = example_from(sample, 0).features;
        ASSERT_NEAR(Evaluator{*weights}(features), 100 * model.score(features), 20);
    }
}

TEST(Training, TheSeedDecidesTheWeights) {
    const auto first = briefly_trained(1);
    EXPECT_TRUE(first->rows == briefly_trained(1)->rows);
    EXPECT_FALSE(first->rows == briefly_trained(2)->rows);
}

TEST(Training, APositionIsHeldOutWithAllItsImages) {
    std::mt19937_64 random{3};
    std::set<Key> keys;
    for (int trial = 0; trial < 3200; ++trial) {
        const Position position = test::scattered_position(random);
        const Key key = Sample::key_of(position);
        ASSERT_EQ(Sample::key_of(transform(position, trial % symmetry_count)), key);
        ASSERT_EQ(Sample::key_of(Sample{key}.position()), key);
        keys.insert(key);
    }
    EXPECT_NEAR(std::ranges::count_if(keys, is_held_out), keys.size() / 32.0, 30);
}

TEST(Training, AWinThatOutlastsTheClockIsADraw) {
    const Key key = samples_by_count(4).front().key;
    EXPECT_EQ(example_from({.key = key, .clock = 29, .result = 1, .plies = 21}, 0).result, 1);
    EXPECT_EQ(example_from({.key = key, .clock = 30, .result = 1, .plies = 21}, 0).result, 0);
}

TEST(Training, SelfPlayRepeatsAGameFromItsSeed) {
    const auto player = std::make_unique<SelfPlay>(trained_weights());
    int visits = 0;
    const Game first = player->play(5, {}, [&](const Node&) { ++visits; });
    EXPECT_GT(visits, 100);
    EXPECT_NE(player->play(6, {}).moves(), first.moves());
    EXPECT_EQ(player->play(5, {}, [](const Node&) {}).moves(), first.moves());
}

TEST(Training, RefusesAFolderWithoutTables) {
    EXPECT_THROW(static_cast<void>(gather(trained_weights(), {.tables = "no-such-folder", .games = 1})),
                 std::runtime_error);
}

}  // namespace merel::train
