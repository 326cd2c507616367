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
    const Transcript match = play(mock("bad", offence.habit) + Strings{"arg=" + path("marker")} +
                                  flags_of(offence.limit) + mock("good") + flags_of("depth=1 -rounds 1 -maxmoves 3"));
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
    std::string reasons(const Strings& offender) {
        EXPECT_TRUE(play(offender + mock("good") +
                         flags_of("depth=1 -rounds 1 -pgnout file=" + path("games.pgn") + " append=false"))
                        .succeeded);
        std::string text;
        for (const Record& record : games()) {
            text += record.result + " " + std::string{record.tag("Termination")} + " " + last_comment(record) + "\n";
        }
        return text;
    }
};

TEST_F(Lateness, OversteppingAClockOrAMoveTimeLoses) {
    for (const char* limit : {"tc=0.02", "st=0.01 timemargin=10"}) {
        const std::string text = reasons(mock("slow", "await-stop") + flags_of(limit));
        EXPECT_TRUE(has_text(text, "0-1 time forfeit White loses on time ("));
        EXPECT_TRUE(has_text(text, "1-0 time forfeit +1.00/3"));
    }
}

TEST_F(Lateness, ManySmallDelaysEmptyAClock) {
    EXPECT_TRUE(has_text(reasons(mock("slow", "dawdle") + flags_of("tc=0.012")), "0-1 time forfeit"));
}

TEST_F(Lateness, AHangOnTheClockIsNamed) {
    EXPECT_TRUE(has_text(reasons(mock("hung", "hang") + flags_of("tc=0.01")), "ms overrun, and it hangs)"));
}

TEST_F(Lateness, AHangWithoutAClockIsAStall) {
    const auto stall = [](const char* habit, const client::Patience& patience) {
        return error_from([&] {
            client::Client engine{mock_spec(habit), {}, {.patience = patience}};
            engine.new_game();
            return engine.play(Game{}, {.depth = 1});
        });
    };
    EXPECT_TRUE(has_text(stall("hang", {.ping = Milliseconds{100}}), " within 100 ms"));
    EXPECT_EQ(stall("mute", {.startup = Milliseconds{10}}), "no uciok within 10 ms");
    EXPECT_TRUE(has_text(reasons(mock("deaf", "deaf") + flags_of("depth=1 -ucinewgame-ms 100")),
                         "0-1 abandoned White's connection stalls (no readyok within 100 ms)"));
}

TEST_F(Lateness, AMillWithoutItsCaptureIsIllegal) {
    EXPECT_TRUE(has_text(reasons(mock("kind", "keep-stone") + flags_of("depth=1")), " illegal move "));
}

TEST_F(Lateness, AnEngineThatNeverStartsStopsTheMatchBeforeItBegins) {
    const auto start = [&](const Strings& engine) {
        return error_from([&] { return play(engine + mock("good") + flags_of("-each depth=1")); });
    };
    EXPECT_TRUE(has_text(start({"-engine", "cmd=" + path("absent")}), "engine absent does not start: cannot run"));
    EXPECT_TRUE(has_text(start(mock("wrong") + Strings{"proto=ugi"}), "engine wrong does not start: exited"));
    EXPECT_FALSE(std::filesystem::exists(path("games.pgn")));
}

}  // namespace
}  // namespace merel::match
