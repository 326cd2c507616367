#include "tests/tools/match/support.hpp"

namespace merel::match {
namespace {

struct Offence {
    const char* habit;
    const char* limit;  // the offender's
    const char* termination;
    const char* reason;
};

void PrintTo(const Offence& offence, std::ostream* out) { *out << offence.habit << " " << offence.limit; }

class Forfeit : public MatchFixture, public testing::WithParamInterface<Offence> {};

// The offender misbehaves in its first game only, so the second shows that it was restarted.
TEST_P(Forfeit, LosesThatGameAndThenPlaysOn) {
    const Offence& offence = GetParam();
    const Transcript match = play(mock("bad", offence.habit) + "arg=marker " + offence.limit + mock("good") +
                                  "depth=1 -rounds 1 -maxmoves 3");
    EXPECT_TRUE(match.succeeded);
    const auto records = games();
    ASSERT_EQ(records.size(), 2);
    EXPECT_EQ(records[0].result, "0-1");
    EXPECT_EQ(records[0].tag("Termination"), offence.termination);
    EXPECT_TRUE(has_text(last_comment(records[0]), offence.reason));
    EXPECT_TRUE(has_text(match.results, offence.reason));
    EXPECT_TRUE(has_text(match.results, "Player: bad"));
    EXPECT_EQ(records[1].tag("Termination"), "adjudication");
}

INSTANTIATE_TEST_SUITE_P(
    Offences, Forfeit,
    testing::Values(Offence{"exit", "tc=60", "abandoned", "White disconnects (exited with status 3)"},
                    Offence{"kill", "depth=1", "abandoned", "White disconnects (killed by signal 9)"},
                    Offence{"flood", "tc=60", "abandoned", "White floods its output (over 8 MB"},
                    Offence{"endless-line", "depth=1", "abandoned", "White floods its output (a line of over 1 MB)"},
                    Offence{"illegal", "depth=1", "illegal move", "White makes an illegal move ('a1-g7' is illegal"},
                    Offence{"garbage", "depth=1", "illegal move", "\\x01[' is not a turn"},
                    Offence{"none", "depth=1", "illegal move", "'none' is not a turn"}));

// These offenders always misbehave, so no engine has to be quick for the test to pass.
class Lateness : public MatchFixture {
protected:
    std::string reasons(const std::string& offender) {
        EXPECT_TRUE(play(offender + mock("good") + "depth=1 -rounds 1 -pgnout append=false").succeeded);
        std::string text;
        for (const Record& record : games()) {
            text += record.result + " " + std::string{record.tag("Termination")} + " " + last_comment(record) + "\n";
        }
        return text;
    }
};

TEST_F(Lateness, OversteppingAClockOrAMoveTimeLoses) {
    for (const char* limit : {"tc=0.02", "st=0.01 timemargin=10"}) {
        const std::string text = reasons(mock("slow", "await-stop") + limit);
        EXPECT_TRUE(has_text(text, "0-1 time forfeit White loses on time ("));
        EXPECT_TRUE(has_text(text, "1-0 time forfeit +1.00/3"));
    }
}

TEST_F(Lateness, ManySmallDelaysEmptyAClock) {
    EXPECT_TRUE(has_text(reasons(mock("slow", "dawdle") + "tc=0.012"), "0-1 time forfeit"));
}

TEST_F(Lateness, AHangOnTheClockIsNamed) {
    EXPECT_TRUE(has_text(reasons(mock("hung", "hang") + "tc=0.01"), "ms overrun, and it hangs)"));
}

TEST_F(Lateness, AHangWithoutAClockIsAStall) {
    client::Client engine{mock_spec("hang"), {}, {.patience = {.ping = Milliseconds{100}}}};
    EXPECT_TRUE(has_text(error_from([&] { return engine.play(Game{}, {.depth = 1}); }), " within 100 ms"));
    EXPECT_TRUE(has_text(reasons(mock("deaf", "deaf") + "depth=1 -ucinewgame-ms 100"),
                         "0-1 abandoned White's connection stalls (no readyok within 100 ms)"));
}

TEST_F(Lateness, AMillWithoutItsCaptureIsIllegal) {
    EXPECT_TRUE(has_text(reasons(mock("kind", "keep-stone") + "depth=1"), " illegal move "));
}

TEST_F(Lateness, AnEngineThatNeverStartsStopsTheMatchBeforeItBegins) {
    EXPECT_TRUE(has_text(refusal(short_match + "-engine cmd=./absent"), "engine absent does not start: cannot run"));
    EXPECT_TRUE(has_text(refusal(short_match + mock("wrong") + "proto=ugi"), "engine wrong does not start: exited"));
    EXPECT_TRUE(has_text(refusal(mock("bad", "mute") + short_match + "-startup-ms 10"),
                         "no uciok within 10 ms\nAn engine must end each line"));
    EXPECT_FALSE(fs::exists("games.pgn"));
}

}  // namespace
}  // namespace merel::match
