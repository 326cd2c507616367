// What a match says to its engines, and what it tells their authors.
#include "tests/tools/match/support.hpp"

namespace merel::match {
namespace {

class MatchDialogue : public MatchFixture {
protected:
    static Transcript pair(const std::string& first, const std::string& flags = "") {
        return play(first + mock("other") + "-each depth=1 -rounds 1 -maxmoves 3 " + flags);
    }

    static int times(const std::string& text, const std::string& part) {
        int count = 0;
        for (std::size_t at = 0; (at = text.find(part, at)) != std::string::npos; ++at) ++count;
        return count;
    }
};

TEST_F(MatchDialogue, ACrashShowsTheEndOfStandardError) {
    for (const char* copy : {"", "stderr=errors"}) {
        const Transcript match = pair(mock("bad", "last-words") + copy);
        EXPECT_TRUE(has_text(match.progress, "bad failed in game 1: White disconnects (exited with status 4)"));
        EXPECT_TRUE(has_text(match.progress, "xxx\n  assertion  [31mfailed\n"));
        EXPECT_LT(match.progress.size(), 6000);
    }
    EXPECT_EQ(read_file("errors").size(), 2 * 100'023);
}

TEST_F(MatchDialogue, NeitherANameNorAnEnginesWordsTurnTextRound) {
    const std::string mark = "\xE2\x80\xAE";
    const std::string engine = mock("a" + mark + "b") + "'initstr=hello c" + mark + "d'";
    const Transcript match = pair(engine, "-debug -log log");
    EXPECT_TRUE(has_text(match.results, "<ab(1): info string hello cd to you"));
    for (const std::string& text : {match.results, match.progress, read_file("log"), read_file("games.pgn")})
        EXPECT_FALSE(has_text(text, mark));
    EXPECT_TRUE(has_text(pair(engine, "-resume").progress, "Resuming after 2 games"));
}

TEST_F(MatchDialogue, AnIllegalPvIsReportedOnce) {
    const Transcript match = pair(mock("bad", "bad-pv"));
    EXPECT_EQ(times(match.progress, "illegal pv from"), 1);
    EXPECT_TRUE(has_text(match.progress, "illegal pv from bad in game 1"));
    EXPECT_EQ(games()[0].tag("Termination"), "adjudication");

    const auto is_legal = [](const char* line) {
        client::SearchInfo info;
        client::read_info(uci_dialect, split_words(line), Side::white, info);
        return !client::check_pv(info, Game{});
    };
    EXPECT_TRUE(is_legal("pv d6 a1 b6 g1 f6xa1 nodes 5"));
    EXPECT_FALSE(is_legal("pv d6 a1 b6 g1 f6"));
    EXPECT_FALSE(is_legal("pv d6 e2e4"));
}

TEST_F(MatchDialogue, ABoundIsNotTheTurnsScore) {
    EXPECT_TRUE(pair(mock("bad", "bound"), "-resign movecount=1 score=500").succeeded);
    EXPECT_EQ(games()[0].result, "1/2-1/2");
    EXPECT_TRUE(games()[0].notes.at(1).comment.starts_with("+1.00/3 "));
}

TEST_F(MatchDialogue, ScoresForWhiteAreTurnedRound) {
    EXPECT_TRUE(pair(mock("a") + "whitepov").succeeded);
    EXPECT_TRUE(games()[0].notes.at(1).comment.starts_with("+1.00/"));
    EXPECT_TRUE(games()[1].notes.at(2).comment.starts_with("-1.00/"));
}

TEST_F(MatchDialogue, APonderingEngineIsToldOfHitsAndStoppedOnMisses) {
    const std::string hits = pair(mock("a", "ponder") + "ponder", "-debug").results;
    EXPECT_TRUE(has_text(hits, ">a(1): setoption name Ponder value true"));
    EXPECT_EQ(times(hits, ">a(1): go ponder depth 1"), 5);
    EXPECT_EQ(times(hits, ">a(1): ponderhit"), 4);
    EXPECT_EQ(times(hits, ">a(1): stop"), 1);

    const std::string misses = pair(mock("a", "ponder-amiss") + "ponder", "-debug").results;
    EXPECT_EQ(times(misses, ">a(1): ponderhit"), 0);
    EXPECT_EQ(times(misses, ">a(1): stop"), 5);
    const auto records = games();
    for (const std::size_t game : {0U, 1U}) {
        EXPECT_EQ(records[game].game.moves().size(), 6);
        EXPECT_EQ(records[game].game.moves(), records[game + 2].game.moves());
    }
    EXPECT_TRUE(has_text(pair(mock("a") + "ponder").progress, "a will not ponder"));
}

TEST_F(MatchDialogue, CanBeOpenedWatchedAndQuoted) {
    const Transcript match = pair(mock("a") + "'initstr=hello\\nhello again'",
                                  "-debug all -show-latency -pgnout match_line=de.th match_line=absent");
    EXPECT_LT(match.results.find(">a(1): hello again\n"), match.results.find(">a(1): uci\n"));
    EXPECT_TRUE(has_text(match.results, "<other(2): info string debug on to you\n"));
    EXPECT_EQ(times(match.progress, "Engine a latency: "), 6);
    EXPECT_TRUE(games()[0].notes.at(1).comment.ends_with(", line=\"info depth 3 seldepth 5 nodes 70 score cp 100 pv " +
                                                         to_text(games()[0].game.moves()[0]) + "\""));
    EXPECT_TRUE(has_text(error_from([&] { return pair(mock("a"), "-pgnout match_line=("); }), "regular expression"));
}

}  // namespace
}  // namespace merel::match
