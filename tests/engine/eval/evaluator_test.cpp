#include "engine/eval/evaluator.hpp"

#include <gtest/gtest.h>

#include "engine/rules/scatter.hpp"
#include "tests/support/fixtures.hpp"
#include "tests/support/network_inputs.hpp"

namespace merel {

std::int32_t propagate_emulated_avx512(const Weights& weights, const Features& features);

namespace test {
namespace {

void expect_same_as_scalar(Kernel kernel) {
    std::mt19937_64 random{6};
    const auto extreme = extreme_weights(random);
    for (int trial = 0; trial < 2000; ++trial) {
        const Weights& weights = trial % 2 == 0 ? trained_weights(Variant::nine) : *extreme;
        const Features features = scattered_features(random);
        ASSERT_EQ(kernel(weights, features), propagate_scalar(weights, features));
    }
}

TEST(Evaluator, UsesTheNetworkOfTheGameThatTheRulesName) {
    for (const Variant variant : all_variants) {
        const Game game = test::game_from("", "d6 f4 b4 a7 c3", {.variant = variant});
        for (const Evaluator& evaluator : {Evaluator{}, Evaluator{Variant::twelve}}) {
            EXPECT_EQ(evaluator(game.current(), game.rules()),
                      Evaluator{variant}(features_of(game.position(), game.rules(), longest_horizon)));
        }
    }
}

TEST(Evaluator, EachKernelScoresABatchAsTheScalarOneDoesEachPosition) {
    const Weights& weights = trained_weights(Variant::nine);
    const Context context = context_of(Position{0, 0, 0, 0, Side::white}, 4, 5, true, longest_horizon);
    std::mt19937_64 random{3};
    for (int set = 0; set <= static_cast<int>(InstructionSet::neon_dot); ++set) {
        const Kernel kernel = kernel_for(static_cast<InstructionSet>(set));
        for (std::size_t size = 1; kernel != nullptr && size <= most_in_batch; ++size) {
            std::vector<Key> keys;
            std::vector<Score> expected;
            while (keys.size() < size) {
                const Bitboard white = scatter(random, 4);
                const Position position{white, scatter(random, 5, white), 0, 0,
                                        random() % 2 == 0 ? Side::white : Side::black};
                keys.push_back(position.key());
                expected.push_back(Evaluator{weights, propagate_scalar}(features_of(position, context)));
            }
            std::vector<Score> scores(size);
            Evaluator{weights, kernel}.for_each_score(context, keys,
                                                      [&](std::size_t at, Score score) { scores[at] = score; });
            ASSERT_EQ(scores, expected) << set;
        }
    }
}

}  // namespace

TEST(Network, Avx2MatchesScalar) {
    if (kernel_for(InstructionSet::avx2) == nullptr) GTEST_SKIP() << "no AVX2";
    expect_same_as_scalar(kernel_for(InstructionSet::avx2));
}

#ifdef __x86_64__
TEST(Network, Avx512MatchesScalar) {
    expect_same_as_scalar(propagate_emulated_avx512);
    if (const Kernel native = kernel_for(InstructionSet::avx512)) expect_same_as_scalar(native);
}
#endif

#ifdef __aarch64__
TEST(Network, NeonMatchesScalar) { expect_same_as_scalar(kernel_for(InstructionSet::neon)); }

TEST(Network, NeonDotMatchesScalar) {
    if (kernel_for(InstructionSet::neon_dot) == nullptr) GTEST_SKIP() << "no SDOT";
    expect_same_as_scalar(kernel_for(InstructionSet::neon_dot));
}
#endif

TEST(Features, StayInsideTheWeights) {
    std::mt19937_64 random{7};
    for (int trial = 0; trial < 20'000; ++trial) {
        const Features features = scattered_features(random);
        ASSERT_LT(features.stage, stage_count);
        ASSERT_LT(*std::max_element(features.rows.begin(), features.rows.end()), row_count);
    }
}

TEST(Features, AreTheSameForAllImagesOfAPosition) {
    std::mt19937_64 random{9};
    int ties = 0;
    for (int trial = 0; trial < 3000; ++trial) {
        const Position position =
            trial % 4 == 0 ? random_game(random, trial / 4 % 6).position() : scattered_position(random);
        ties += orientation::strongest(position.ours(), position.theirs()).tied ? 1 : 0;
        const Features features = features_of(position, true, longest_horizon);
        for (int symmetry = 1; symmetry < symmetry_count; ++symmetry) {
            ASSERT_EQ(features_of(transform(position, symmetry), true, longest_horizon).rows, features.rows);
        }
    }
    EXPECT_GT(ties, 100);
}

TEST(Evaluator, AStoneIsWorthAboutAHundred) {
    std::mt19937_64 random{8};
    int total = 0;
    constexpr int trials = 1000;
    for (int done = 0; done < trials;) {
        const Position whole = random_game(random, 4 + static_cast<int>(random() % 40)).position();
        if (count(whole.theirs()) < 2 || whole.total(other(whole.side())) < 5) continue;
        const Bitboard taken = bit(*Points{whole.theirs()});
        const Position less{whole.stones(Side::white) & ~taken, whole.stones(Side::black) & ~taken,
                            whole.hand(Side::white), whole.hand(Side::black), whole.side()};
        total += evaluate(less, {}) - evaluate(whole, {});
        ++done;
    }
    EXPECT_NEAR(static_cast<double>(total) / trials, 100, 40);
}

TEST(Evaluator, NamesMostExactResultsWithoutSearch) {
    const auto rows = read_table("values.tsv");
    std::size_t right = 0;
    for (const auto& row : rows) {
        const Score score = Evaluator{}(*parse_setup(row[0]), {});
        right += row[1] == (score > winning_lead ? "win" : score < -winning_lead ? "loss" : "draw") ? 1 : 0;
    }
    EXPECT_GT(right, rows.size() * 85 / 100);
}

TEST(Evaluator, ChancesAreSymmetricAndGrowWithTheScore) {
    for (Score score = -max_evaluation; score < max_evaluation; score += 7) {
        EXPECT_EQ(chances(score).win, chances(-score).loss);
        EXPECT_GE(chances(score + 7).win, chances(score).win);
        EXPECT_GE(chances(score).draw, 0);
    }
    EXPECT_EQ(chances(mate_in(3)), (Wdl{1000, 0, 0}));
}

}  // namespace test
}  // namespace merel
