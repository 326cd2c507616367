// What only a driver other than Session can ask of it. ordering_test.cpp has the order itself.
#include "protocol/session/sequencer.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <array>

namespace merel::test {
namespace {

std::string take_steps(Sequencer& sequencer) {
    constexpr std::array names{"run", "finish", "stop", "ponderhit", "close"};
    std::string steps;
    while (const auto step = sequencer.next()) {
        steps += fmt::format("{} {};{}", names.at(static_cast<std::size_t>(step->kind)), step->number, step->lines);
    }
    return steps;
}

TEST(Sequencer, EachRequestIsFinishedOnceUnderItsNumber) {
    Sequencer sequencer{100, 10'000};
    sequencer.receive("go\n# no request\nfen\nisready\nstop\nquit\n", false);
    EXPECT_EQ(sequencer.requests_received(), 5U);
    EXPECT_EQ(take_steps(sequencer), "run 1;");
    sequencer.search_began(false, false);
    EXPECT_EQ(take_steps(sequencer), "finish 3;readyok\nstop 1;finish 4;");
    sequencer.command_done("bestmove d6\n");
    EXPECT_EQ(take_steps(sequencer), "finish 1;bestmove d6\nrun 2;");
    sequencer.command_done({});
    EXPECT_EQ(take_steps(sequencer), "finish 2;finish 5;close 0;");
}

TEST(Sequencer, StopsEverySearchSoFarAndNoLaterOne) {
    Sequencer sequencer{100, 10'000};
    sequencer.receive("go\ngo\n", false);
    sequencer.stop_searches();
    sequencer.receive("go\n", false);
    std::string steps = take_steps(sequencer);
    for (int search = 0; search < 3; ++search) {
        sequencer.search_began(false, false);
        sequencer.command_done({});
        steps += take_steps(sequencer);
    }
    EXPECT_EQ(steps, "run 1;stop 1;finish 1;run 2;stop 2;finish 2;run 3;finish 3;");
}

}  // namespace
}  // namespace merel::test
