#include "engine/platform/pipeline.hpp"

#include <gtest/gtest.h>

#include <atomic>
#include <numeric>
#include <thread>

namespace merel {
namespace {

using NumberPipeline = platform::Pipeline<int, std::vector<int>>;

std::vector<int> copy_slowly_on_one_worker(std::span<const int> tasks, int worker) {
    if (worker == 0) std::this_thread::sleep_for(std::chrono::microseconds{100});
    return {tasks.begin(), tasks.end()};
}

TEST(Pipeline, KeepsTheOrderAndReadsOnlyALittleAhead) {
    std::vector<int> wanted(5000);
    std::iota(wanted.begin(), wanted.end(), 0);
    std::vector<int> delivered;
    std::atomic<int> done{0};
    bool ends_caught_up = false;
    NumberPipeline pipeline{
        {4, 3, 8}, copy_slowly_on_one_worker, [&](auto, std::vector<int>& result, bool is_caught_up) {
            delivered.insert(delivered.end(), result.begin(), result.end());
            done = static_cast<int>(delivered.size());
            ends_caught_up = is_caught_up;
        }};
    for (const int task : wanted) {
        pipeline.push(task);
        ASSERT_LT(task, done + 200);
    }
    pipeline.finish();
    EXPECT_EQ(delivered, wanted);
    EXPECT_TRUE(ends_caught_up);
}

TEST(Pipeline, AFailureReachesTheCaller) {
    NumberPipeline pipeline{
        {2, 3, 8}, copy_slowly_on_one_worker, [](auto, auto&, bool) { throw std::length_error{"full"}; }};
    const auto push_many = [&] {
        for (int task = 0; task < 1000; ++task) pipeline.push(task);
    };
    EXPECT_THROW(push_many(), std::length_error);
    EXPECT_THROW(pipeline.finish(), std::length_error);
}

}  // namespace
}  // namespace merel
