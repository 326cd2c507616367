#include "tools/probe/answer_queue.hpp"

#include <gtest/gtest.h>

#include <atomic>
#include <numeric>

namespace merel::probe {
namespace {

TEST(AnswerQueue, KeepsTheOrderAndReadsOnlyALittleAhead) {
    std::vector<std::size_t> wanted(5000);
    std::iota(wanted.begin(), wanted.end(), 0);
    std::vector<std::size_t> delivered;
    std::atomic<std::size_t> done{0};
    AnswerQueue queue{4, 3,
                      [](Batch& batch, int worker) {
                          if (worker == 0) std::this_thread::sleep_for(std::chrono::microseconds{100});
                          for (const Question& question : batch.questions) batch.ends.push_back(question.line);
                      },
                      [&](const Batch& batch) {
                          delivered.insert(delivered.end(), batch.ends.begin(), batch.ends.end());
                          done = delivered.size();
                      }};
    for (const std::size_t line : wanted) {
        queue.ask({.line = line});
        ASSERT_LT(line, done + 200);
    }
    queue.finish();
    EXPECT_EQ(delivered, wanted);
}

TEST(AnswerQueue, AFailureReachesTheAsker) {
    AnswerQueue queue{2, 3, [](Batch&, int) {}, [](const Batch&) { throw std::runtime_error{"the disk is full"}; }};
    const auto ask_many = [&] {
        for (int asked = 0; asked < 1000; ++asked) queue.ask({});
    };
    EXPECT_THROW(ask_many(), std::runtime_error);
    EXPECT_THROW(queue.finish(), std::runtime_error);
}

}  // namespace
}  // namespace merel::probe
