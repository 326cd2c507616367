#include <algorithm>
#include <random>

#include "tests/protocol/session/conversation.hpp"
#include "tests/support/fixtures.hpp"

namespace merel::test {
namespace {

using namespace testing;

// It has a limit, but would not reach it in a lifetime.
const std::string long_search = "go depth 100\n";

TEST(Ordering, IsreadyOvertakesCommandsThatWaitForASearch) {
    Conversation engine;
    engine.send(long_search + "status\nisready\n");
    EXPECT_THAT(replies(engine.until("readyok")), ElementsAre("readyok"));
    engine.send("stop\n");
    EXPECT_THAT(replies(engine.end_input()), ElementsAre(some_turn(), "status *"));
}

TEST(Ordering, IsreadyKeepsItsPlaceAroundStop) {
    EXPECT_THAT(replies_to("go infinite\nisready\nstop\nisready\n"), ElementsAre("readyok", some_turn(), "readyok"));
}

TEST(Ordering, AnInfiniteSearchHoldsItsAnswerEvenWhenItHasWon) {
    Conversation engine;
    engine.send("position fen " + mill_in_one + " w 0 0 0\ngo infinite depth 2\n");
    engine.until("info depth 2");
    EXPECT_THAT(replies(engine.after(Milliseconds{30})), IsEmpty());
    engine.send("stop\n");
    EXPECT_THAT(engine.until("bestmove").back(), StartsWith("bestmove g4-g7x"));
}

TEST(Ordering, StopEndsOnlyTheLastGoBeforeIt) {
    const Lines lines = run_script("go depth 5\n" + long_search + "stop\ngo depth 4\n");
    Lines depths;
    for (std::size_t i = 1; i < lines.size(); ++i) {
        if (lines[i].starts_with("bestmove")) depths.push_back(word_after(lines[i - 1], "depth"));
    }
    EXPECT_THAT(depths, ElementsAre("5", Ne("100"), "4"));
}

TEST(Ordering, StopAndPonderhitMeanNothingWhenIdle) {
    EXPECT_THAT(run_script("stop\nponderhit\ngo depth 4\n"), Contains(StartsWith("info depth 4 ")));
}

TEST(Ordering, ACommandEndsASearchThatHasNoLimit) {
    for (const std::string go : {"go infinite\n", "go ponder movetime 1\n"}) {
        Conversation engine;
        engine.send(go);
        engine.send("status\n");
        EXPECT_THAT(replies(engine.until("status")), ElementsAre(some_turn(), "status *"));
    }
}

TEST(Ordering, NeitherNoiseNorIsreadyEndsAnAnalysis) {
    Conversation engine;
    engine.send("go infinite\n\n# note\ndebug on\nstpo\nisready\n");
    EXPECT_THAT(replies(engine.until("readyok")), ElementsAre(error_with("'stpo'"), "readyok"));
    EXPECT_THAT(replies(engine.after(Milliseconds{30})), IsEmpty());
}

TEST(Ordering, APonderHitGivesTheSearchItsLimit) {
    Conversation engine;
    engine.send("go ponder movetime 1\n");
    EXPECT_THAT(replies(engine.after(Milliseconds{30})), IsEmpty());
    engine.send("ponderhit\n");
    EXPECT_THAT(replies(engine.until("bestmove")), ElementsAre(some_turn()));
    engine.send("go ponder depth 5\nponderhit\nstatus\n");
    EXPECT_THAT(engine.until("status"), Contains(StartsWith("info depth 5 ")));
}

TEST(Ordering, EndOfInputFinishesALimitedSearchAndStopsAnEndlessOne) {
    EXPECT_THAT(run_script("go depth 6\n"), Contains(StartsWith("info depth 6 ")));
    EXPECT_THAT(replies_to("go infinite\n"), ElementsAre(some_turn()));
    EXPECT_THAT(replies_to("go ponder depth 100\n"), ElementsAre(some_turn()));
}

TEST(Ordering, AScriptsQuitWaitsForItsSearches) {
    for (const std::string ending : {"quit\nfen\n", "quit"}) {
        const Lines lines = run_script("go depth 5\ngo depth 6\n" + ending);
        EXPECT_THAT(lines, Contains(StartsWith("info depth 6 ")));
        EXPECT_THAT(replies(lines), ElementsAre(some_turn(), some_turn()));
    }
}

TEST(Ordering, AQuitStillInThePipeCountsAsWaiting) {
    Conversation engine;
    engine.send("go depth 6\n", true);
    engine.send("quit\n");
    EXPECT_THAT(engine.until_closed(), Contains(StartsWith("info depth 6 ")));
}

TEST(Ordering, ALaterQuitEndsEverything) {
    Conversation alone;
    alone.send(long_search);
    alone.send("quit\n");
    EXPECT_THAT(replies(alone.until_closed()), ElementsAre(some_turn()));

    Conversation queued;
    queued.send(long_search + long_search);
    queued.after(Milliseconds{150});
    queued.send("quit\n");
    EXPECT_THAT(replies(queued.until_closed()), ElementsAre(some_turn()));
}

TEST(Ordering, PerftCanBeStoppedAndThenGivesNoTotal) {
    Conversation engine;
    engine.send("go perft 30\nisready\n");
    engine.until("readyok");
    engine.send("stop\nstatus\n");
    EXPECT_THAT(engine.until("status"), ElementsAre(HasSubstr("perft stopped"), "status *"));
}

std::string repeated(std::string_view text, int times) {
    std::string all;
    while (times-- > 0) all += text;
    return all;
}

TEST(Backlog, AFullOneHoldsInputBackAndLosesNone) {
    Conversation engine{{.max_backlog_bytes = 1000}};
    engine.send("go depth 4\n" + repeated("go depth 1\n", 50));
    EXPECT_FALSE(engine.wants_input());
    engine.send("status\n");
    const Lines lines = replies(engine.end_input());
    EXPECT_THAT(lines, Contains(some_turn()).Times(51));
    EXPECT_THAT(lines, SizeIs(52));
}

TEST(Backlog, AStopBehindAFullOneIsNoDeadlock) {
    Conversation engine{{.max_backlog_bytes = 1000}};
    engine.send(long_search + repeated("status\n", 100));
    engine.send("stop\n");
    const Lines lines = replies(engine.end_input());
    EXPECT_THAT(lines.front(), HasSubstr("too many commands are waiting"));
    EXPECT_THAT(lines, Contains(some_turn()).Times(1));
    EXPECT_THAT(lines, Contains("status *").Times(100));
}

TEST(Backlog, AnsweredIsreadysDoNotFillIt) {
    Conversation engine{{.max_backlog_bytes = 1000}};
    engine.send(long_search);
    for (int ping = 0; ping < 100; ++ping) {
        engine.send("isready\n");
        ASSERT_THAT(replies(engine.until("readyok")), ElementsAre("readyok"));
    }
}

TEST(Ordering, AnyScriptInAnyPiecesGetsOneAnswerForEachQuestion) {
    const Lines commands{"go depth 2", "go infinite", "go ponder nodes 50", "go depth x",        "stop",   "ponderhit",
                         "isready",    "ucinewgame",  "position x",         "position startpos", "status", "stpo"};
    std::mt19937_64 random{7};
    for (int round = 0; round < 30; ++round) {
        std::string script;
        std::string asked;
        int pings = 0;
        for (int line = 0; line < 25; ++line) {
            const std::string& command = commands[random() % commands.size()];
            script += command + '\n';
            asked += command.starts_with("go") ? "b" : command == "status" ? "s" : "";
            pings += command == "isready" ? 1 : 0;
        }
        Conversation engine{{.hash_limit_mb = 1, .max_backlog_bytes = round % 2 == 0 ? 200U : 100'000U}};
        for (std::string_view rest = script; !rest.empty();) {
            const std::string_view piece = rest.substr(0, 1 + random() % 60);
            engine.send(piece);
            rest.remove_prefix(piece.size());
        }
        const Lines lines = engine.end_input();
        std::string answered;
        for (const std::string& line : lines)
            answered += line.starts_with("bestmove") ? "b" : line == "status *" ? "s" : "";
        EXPECT_EQ(answered, asked) << script;
        EXPECT_EQ(std::count(lines.begin(), lines.end(), "readyok"), pings) << script;
    }
}

}  // namespace
}  // namespace merel::test
