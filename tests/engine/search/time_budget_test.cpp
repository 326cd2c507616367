#include "engine/search/time_budget.hpp"

#include <gtest/gtest.h>

namespace merel::test {

using namespace std::chrono_literals;

TEST(TimeBudget, NeverPlansPastTheClock) {
    for (const std::int64_t remaining : {-5000LL, -1LL, 0LL, 1LL, 11LL, 60LL, 1000LL, 3'600'000LL, (1LL << 62)}) {
        for (const std::int64_t increment : {-10LL, 0LL, 10LL, 30'000LL, (1LL << 62)}) {
            for (const auto turns : {std::optional<int>{}, std::optional{0}, std::optional{1}, std::optional{40}}) {
                const auto budget =
                    plan_time({.clock = GameClock{Milliseconds{remaining}, Milliseconds{increment}, turns}}, 10ms);
                ASSERT_TRUE(budget.soft && budget.hard);
                EXPECT_GE(*budget.soft, 0ms);
                EXPECT_LE(*budget.soft, *budget.hard);
                EXPECT_LE((budget.hard->count() + 999) / 1000, std::max<std::int64_t>(remaining - 10, 0));
                EXPECT_EQ(*budget.hard > 0ms, remaining > 10);
            }
        }
    }
}

TEST(TimeBudget, AClockSurvivesALongGameOfWorstCases) {
    for (const Milliseconds increment : {0ms, 10ms}) {
        std::chrono::microseconds remaining = 1s;
        for (int turn = 0; turn < 300; ++turn) {
            const GameClock clock{std::chrono::floor<Milliseconds>(remaining), increment};
            remaining -= plan_time({.clock = clock}, 10ms).hard.value();
            ASSERT_GE(remaining, 10ms);
            remaining += increment;
        }
    }
}

TEST(TimeBudget, ZeroIsNotUnlimited) {
    EXPECT_EQ(plan_time({.move_time = 0ms}, 10ms).hard, 0ms);
    EXPECT_FALSE(plan_time({}, 10ms).hard);
}

}  // namespace merel::test
