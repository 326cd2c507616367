#include "tools/train/tuner.hpp"

#include <gtest/gtest.h>

#include <sstream>

#include "engine/book/book.hpp"
#include "tests/support/fixtures.hpp"

namespace merel::train {
namespace {

// The book knows the answers without any tables, and the tuner's searches do not read it.
std::vector<CriticalPosition> critical_openings(std::size_t wanted) {
    std::mt19937_64 random{1};
    const book::Book book{{}};
    std::vector<CriticalPosition> positions;
    while (positions.size() < wanted) {
        const Game game = test::random_game(random, 9);
        CriticalPosition position{game.current(), *book.verdict(game.current())};
        for (const Move move : game.legal_moves()) {
            if (book.verdict(after_turn(game.current(), move, {})) == opposite(position.verdict)) {
                position.good.push_back(move);
            }
        }
        if (position.good.size() == 1) positions.push_back(position);
    }
    return positions;
}

std::string text_of(const Tuning& tuning) {
    std::ostringstream text;
    write_tuning(text, tuning);
    return text.str();
}

}  // namespace

TEST(Tuner, CountsFewerErrorsInALongerSearch) {
    const std::vector<CriticalPosition> positions = critical_openings(200);
    EXPECT_LT(count_errors({}, positions, {.nodes = 3000}), count_errors({}, positions, {.nodes = 1}));
}

TEST(Tuner, MovesTheConstantsAlikeWithAnyNumberOfThreads) {
    const std::vector<CriticalPosition> positions = critical_openings(100);
    const std::string tuned = text_of(tune({}, positions, {.nodes = 300, .rounds = 30}));
    EXPECT_NE(tuned, text_of({}));
    EXPECT_EQ(tuned, text_of(tune({}, positions, {.nodes = 300, .rounds = 30, .threads = 2})));
}

}  // namespace merel::train
