#include <set>

#include "tests/tools/match/support.hpp"

namespace merel::match {
namespace {

using Tournaments = MatchFixture;

TEST_F(Tournaments, FourDialectsPlayARoundRobinFromSetUpPositions) {
    write_file("book.epd", "WW.W.W../...B..B./..B...B. w 0 0 0\nB...W.../WWW...../.......B b 5 6 0\n");
    const Transcript match =
        play(mock("uci") + mock("ugi", "", "ugi") + mock("gbgp", "", "gbgp") + mock("sanmill", "", "sanmill") +
             "-openings file=book.epd -each tc=600+1 -rounds 1 -concurrency 3 -flying off -no-mill-limit 12");
    const auto records = games();
    ASSERT_EQ(records.size(), 12);
    std::set<std::string> fixtures;
    for (const Record& record : records) {
        EXPECT_EQ(record.tag("Termination"), "normal") << last_comment(record);
        EXPECT_EQ(record.game.rules(), (Rules{false, 12, true}));
        EXPECT_EQ(record.result, result_text(record.game.outcome()));
        fixtures.insert(std::string{record.tag("White")} + std::string{record.tag("Black")});
    }
    EXPECT_EQ(fixtures.size(), 12);
    EXPECT_TRUE(has_text(match.results, "Rank Name"));
    EXPECT_TRUE(has_text(match.progress, "Started game 12 of 12 (sanmill vs gbgp)"));
    EXPECT_TRUE(has_text(match.progress, "all 2 openings have been used"));
}

TEST_F(Tournaments, MerelPlaysItselfInEveryDialect) {
    const Transcript match = play(
        "-engine name=uci -engine name=ugi proto=ugi -engine name=gbgp proto=gbgp -engine name=sanmill proto=sanmill "
        "-each cmd=merel depth=2 -tournament gauntlet -rounds 1 -openings generate=random");
    EXPECT_EQ(match.progress.find("Warning"), std::string::npos) << match.progress;
    ASSERT_EQ(games().size(), 6);
    for (const Record& record : games()) EXPECT_EQ(record.tag("Termination"), "normal") << last_comment(record);
}

TEST_F(Tournaments, APairSharesItsOpeningAndItsRecordsHoldTheSearches) {
    const std::string name = R"(a "b" \ $(c) {d})";
    const Transcript match = play(mock(name) + mock("other") +
                                  "-each st=60 -rounds 1 -maxmoves 2 -openings generate=random plies=3 -event Cup "
                                  "-pgnout file=games.pgn nodes=true seldepth=true -epdout ends.epd");
    const auto records = games();
    ASSERT_EQ(records.size(), 2);
    EXPECT_EQ(records[0].tag("White"), name);
    EXPECT_EQ(records[1].tag("Black"), name);
    EXPECT_EQ(records[0].tag("Event"), "Cup");
    EXPECT_EQ(records[0].tag("TimeControl"), "60/move");
    EXPECT_EQ(records[0].game.history()[3], records[1].game.history()[3]);
    EXPECT_EQ(records[0].notes.at(3).comment, "book");
    EXPECT_TRUE(records[0].notes.at(4).comment.starts_with("+1.00/3 "));
    EXPECT_TRUE(last_comment(records[0]).ends_with("s, n=70, sd=5, Draw by adjudication"));
    EXPECT_TRUE(has_text(read_file("ends.epd"), to_text(records[1].game.current())));
    EXPECT_TRUE(has_text(match.results, " vs other (60/move, NULL, 4MB, random openings):"));
}

TEST_F(Tournaments, TheSprtEndsTheMatchAndAResumedOneStaysEnded) {
    const std::string call =
        mock("strong") + mock("kind", "keep-stone") +
        "-each depth=1 -rounds 1000 -sprt elo0=0 elo1=200 model=logistic -concurrency 2 -openings generate=random";
    const Transcript match = play(call);
    EXPECT_TRUE(match.succeeded);
    EXPECT_TRUE(has_text(match.results, "SPRT ([0.00, 200.00]) completed - H1 was accepted\nVerdict: H1\n"));
    const std::size_t played = games().size();
    EXPECT_LT(played, 100);
    EXPECT_TRUE(has_text(play(call + " -resume").results, "H1 was accepted"));
    EXPECT_EQ(games().size(), played);
    EXPECT_TRUE(
        has_text(run("-report games.pgn first=kind -sprt elo0=0 elo1=200 model=logistic").results, "\nVerdict: H0\n"));
}

TEST_F(Tournaments, AResumedPairKeepsTheOpeningThatAnotherVersionChose) {
    const std::string call = short_match + "-openings generate=sharp";
    const auto tags_and_turns = [&](const std::string& seed) {
        fs::remove("games.pgn");
        EXPECT_TRUE(play(call + " -srand " + seed).succeeded);
        const std::string text = read_file("games.pgn");
        const std::size_t turns = text.find("\n\n");
        return std::pair{text.substr(0, turns), text.substr(turns, text.find("[Event", turns) - turns)};
    };
    const std::string other_turns = tags_and_turns("2").second;
    const std::string tags = tags_and_turns("1").first;
    const merel::Setup generated = games().front().game.history()[6];
    write_file("games.pgn", tags + other_turns);

    EXPECT_TRUE(play(call + " -srand 1 -resume").succeeded);
    const auto records = games();
    ASSERT_EQ(records.size(), 2);
    EXPECT_NE(records[0].game.history()[6], generated);
    EXPECT_EQ(records[1].game.history()[6], records[0].game.history()[6]);
}

TEST_F(Tournaments, RestartsAndSeedsShowInTheLog) {
    EXPECT_TRUE(play(mock("a") + "restart=on seedoption=Seed" + mock("b") +
                     "-each depth=1 -rounds 1 -maxmoves 1 -log log engine=true")
                    .succeeded);
    std::set<std::string> seeds;
    std::istringstream log{read_file("log")};
    for (std::string line; std::getline(log, line);) {
        if (has_text(line, "setoption name Seed")) seeds.insert(line.substr(line.rfind(' ')));
    }
    EXPECT_EQ(seeds.size(), 2);
    EXPECT_TRUE(has_text(log.str(), "a(3) <--- uci"));
}

TEST_F(Tournaments, AGameThatCannotBeSavedStopsTheMatch) {
    EXPECT_TRUE(has_text(refusal(short_match + "-pgnout /dev/full"), "cannot write '/dev/full'"));
}

}  // namespace
}  // namespace merel::match
