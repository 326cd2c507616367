#include <gtest/gtest.h>

#include <atomic>

#include "protocol/record/pgn_writer.hpp"
#include "tests/tools/analyse/reviews.hpp"
#include "tools/analyse/formats/formats.hpp"

namespace merel::analyse {
namespace {

Review start_position() { return {"text", 1, {1, Record{}, true}}; }

TEST(Pipelining, ResultsDoNotDependOnThreadsOrNeighbours) {
    std::mt19937_64 random{3};
    std::string text;
    for (int round = 0; round < 3; ++round) {
        const Game game = test::random_game(random, 30);
        text += to_text(game.current()) + "\n1. d6 d6\n" + to_pgn({game});
    }
    const auto output = [](const std::string& input, int threads) {
        std::string lines;
        for (const Review& review : review_all(input, {{.depth = 4}, threads})) lines += to_jsonl(review);
        return lines;
    };
    const std::string alone = output(text, 1);
    EXPECT_EQ(std::count(alone.begin(), alone.end(), '\n'), 3 * 32);
    EXPECT_EQ(output(text, 4), alone);

    const auto twice = review_all(text + text, {{.depth = 3}, 1});
    EXPECT_EQ(twice.at(0).findings[0].nodes, twice.at(9).findings[0].nodes);
}

TEST(Pipelining, ReadsOnlyALittleAhead) {
    constexpr int total = 1000;
    std::atomic<int> read = 0;
    int written = 0;
    int furthest_ahead = 0;
    run_pipeline([&] { return read++ < total ? std::optional{start_position()} : std::nullopt; }, {{.depth = 1}, 2, 1},
                 {[&](const Review&) { furthest_ahead = std::max(furthest_ahead, read - ++written); }});
    EXPECT_EQ(written, total);
    EXPECT_LT(furthest_ahead, 300);
}

TEST(Pipelining, AFailedWriteEndsAnEndlessRun) {
    const Listener failing{[](const Review&) { throw std::length_error{"disk full"}; }};
    EXPECT_THROW(run_pipeline(start_position, {{.depth = 1}, 2, 1}, failing), std::length_error);
}

}  // namespace
}  // namespace merel::analyse
