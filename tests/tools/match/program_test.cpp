// The real program, as a child of the test.
#include <csignal>
#include <fstream>
#include <thread>

#include "tests/tools/match/support.hpp"

namespace merel::match {
namespace {

class MatchProgram : public MatchFixture {
protected:
    static TimePoint soon() { return TimePoint::clock::now() + std::chrono::seconds{120}; }

    [[nodiscard]] std::unique_ptr<client::Connection> start(const Strings& arguments) const {
        const client::Program merel{test::merel_program(), arguments, path(""), path("errors")};
        return std::make_unique<client::Connection>(merel, nullptr, nullptr);
    }

    // All its output, and then how it ended.
    static std::string finish(client::Connection& program) {
        std::string output;
        try {
            while (const auto line = program.receive(soon())) output.append(*line).push_back('\n');
        } catch (const client::Fault& end) {
            output += end.what();
        }
        return output;
    }

    template <typename Condition>
    static bool comes_true(Condition&& condition) {
        for (const TimePoint deadline = soon(); TimePoint::clock::now() < deadline;) {
            if (condition()) return true;
            std::this_thread::sleep_for(Milliseconds{2});
        }
        return false;
    }

    // A zombie is dead too: whether anything reaps an orphan is up to the system.
    static bool is_dead(pid_t id) {
        std::string status;
        std::getline(std::ifstream{"/proc/" + std::to_string(id) + "/stat"}, status);
        return status.empty() || has_text(status, ") Z ");
    }
};

TEST_F(MatchProgram, NoChildOrGrandchildOutlivesTheRunner) {
    for (const int signal : {SIGINT, SIGTERM, SIGKILL}) {
        const std::string ids = path("ids" + std::to_string(signal));
        const auto runner = start(Strings{"match"} + mock("a", "breed") + Strings{"arg=" + ids} + mock("b") +
                                  flags_of("-each tc=600 -pgnout file=games.pgn"));
        pid_t parent = 0;
        pid_t child = 0;
        pid_t grandchild = 0;
        ASSERT_TRUE(comes_true([&] { return !(std::ifstream{ids} >> parent >> child >> grandchild).fail(); }));
        ASSERT_FALSE(is_dead(grandchild));
        ::kill(parent, signal);
        EXPECT_EQ(finish(*runner), signal == SIGKILL ? "killed by signal 9" : "exited with status 1");
        EXPECT_TRUE(comes_true([&] { return is_dead(child) && is_dead(grandchild); }));
        // The interrupted game is nobody's loss.
        EXPECT_TRUE(games().empty());
    }
    EXPECT_TRUE(has_text(test::read_file(path("errors")), "run: merel match -config file=config.json"));
}

TEST_F(MatchProgram, AKilledMatchResumesFromItsSavedCommand) {
    auto runner = start(Strings{"match"} + mock("a", "dawdle") + mock("b") +
                        flags_of("-each depth=1 -maxmoves 2 -rounds 6 -concurrency 2 -pgnout games.pgn append=false"));
    for (int lines = 0; lines < 3; ++lines) ASSERT_TRUE(runner->receive(soon()));
    runner.reset();
    const std::string output = finish(*start(flags_of("match -config file=config.json")));
    EXPECT_TRUE(has_text(output, "Games: 12,"));
    EXPECT_TRUE(has_text(output, "Finished match\nTotal Time: "));
    EXPECT_TRUE(output.ends_with("exited with status 0"));
    EXPECT_EQ(games().size(), 12);
    EXPECT_TRUE(has_text(run({"-report", path("games.pgn")}).results, "Games: 12,"));
}

TEST_F(MatchProgram, LeavesOtherPeoplesConfigAloneAndKillsAnEngineThatWillNotQuit) {
    test::write_file(path("config.json"), "{}");
    const auto runner = start(Strings{"match"} + mock("a", "linger") + mock("b") +
                              flags_of("-each depth=1 -maxmoves 1 -rounds 1 -pgnout games.pgn"));
    EXPECT_TRUE(finish(*runner).ends_with("exited with status 0"));
    EXPECT_EQ(test::read_file(path("config.json")), "{}");
}

TEST_F(MatchProgram, HasHelpAndRefusesWrongCalls) {
    for (const std::string tool : {"match", "accuracy"}) {
        EXPECT_TRUE(finish(*start({tool, "--help"})).starts_with("Usage: merel " + tool));
        EXPECT_EQ(finish(*start({tool})), "exited with status 2");
    }
}

TEST_F(MatchProgram, AccuracyMeasuresMerelByDefault) {
    test::write_file(path("exact.tsv"),
                     "position\tphase\tresult\tgood\nBWBWB.BW/.....W.W/W....... w 0 0 0\tsliding\twin\td2-d1\n");
    const std::string output = finish(*start(flags_of("accuracy exact.tsv --depth 3,4 --format tsv")));
    EXPECT_TRUE(has_text(output, "merel\t\t\t3\tall\t1\t0\t"));
    EXPECT_TRUE(has_text(output, "merel\t\t\t4\tsliding\t1\t0\t"));
    EXPECT_TRUE(output.ends_with("exited with status 0"));
}

}  // namespace
}  // namespace merel::match
