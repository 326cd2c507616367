#include <map>

#include "tests/tools/match/support.hpp"
#include "tools/match/files.hpp"

namespace merel::match {
namespace {

class SavedGames : public MatchFixture {
protected:
    static std::string call(const std::string& more = "") {
        return mock("first") + mock("second", "keep-stone") +
               "-each depth=1 -rounds 4 -maxmoves 4 -openings generate=random -ratinginterval 0 " + more;
    }

    // What each game was, by its number.
    [[nodiscard]] std::multimap<std::string, std::string> contents(const Strings& files) const {
        std::multimap<std::string, std::string> found;
        for (const std::string& file : files) {
            for (const Record& record : games(file)) {
                found.emplace(record.tag("GameNumber"),
                              std::string{record.tag("White")} + to_text(record.game.moves()));
            }
        }
        return found;
    }
};

TEST_F(SavedGames, ResumingFromAnyCutLosesAndRepeatsNothing) {
    const Transcript whole = play(call(), "whole.pgn");
    const std::string text = read_file("whole.pgn");
    const std::size_t third = text.find("[Event", text.find("[GameNumber \"2\"]"));
    for (const std::size_t size : {std::size_t{0}, std::size_t{30}, third - 4, third - 2, third, third + 3, third + 60,
                                   text.find("{book", third) + 2, text.size()}) {
        write_file("games.pgn", text.substr(0, size));
        const Transcript resumed = play(call("-resume"));
        EXPECT_EQ(contents({"games.pgn"}), contents({"whole.pgn"})) << size;
        EXPECT_EQ(resumed.figures(), whole.figures()) << size;
    }
}

TEST_F(SavedGames, ResumingFillsGapsAndExtends) {
    const Transcript whole = play(call("-rounds 5"), "whole.pgn");
    EXPECT_TRUE(play(call("-shard 2/3")).succeeded);
    EXPECT_EQ(play(call("-resume -rounds 5 -concurrency 2")).figures(), whole.figures());
    EXPECT_EQ(contents({"games.pgn"}), contents({"whole.pgn"}));
}

TEST_F(SavedGames, AnotherMatchIsNotResumed) {
    EXPECT_TRUE(play(call("-rounds 1")).succeeded);
    const std::string before = read_file("games.pgn");
    for (const std::string change :
         {"-srand 2", "-flying off", "-each depth=2", "-each option.Hash=2", "-each seedoption=Seed",
          "-each timemargin=5", "-each whitepov", "-each initstr=hello"}) {
        EXPECT_TRUE(has_text(refusal(call("-resume " + change)), "cannot resume")) << change;
    }
    for (const char* setting : {"arg=more", "proto=sanmill"}) {
        const std::string other = replaced(call("-resume"), mock("first"), mock("first") + setting);
        EXPECT_TRUE(has_text(refusal(other), "other engine settings"));
    }
    EXPECT_EQ(read_file("games.pgn"), before);
    EXPECT_TRUE(has_text(play(call("-resume -rounds 1 -each timemargin=0")).progress, "Resuming after 2 games"));
}

TEST_F(SavedGames, ASecondRunThatEndedNoGameIsTheOneResumed) {
    const std::string flags = call("-rounds 1 -pgnout games.pgn");
    EXPECT_TRUE(run(flags).succeeded);
    EXPECT_FALSE(run(flags, true).succeeded);
    EXPECT_TRUE(has_text(run(flags + " -resume").results, "Finished game 2"));
    EXPECT_TRUE(has_text(run("-report games.pgn").results, "Games: 4,"));
}

TEST_F(SavedGames, LastPositionsCatchUpWithTheGames) {
    const std::string flags = call("-rounds 2 -epdout ends.epd append=false");
    EXPECT_TRUE(play(flags).succeeded);
    const std::string whole = read_file("ends.epd");
    const std::size_t last_line = whole.rfind('\n', whole.size() - 2) + 1;
    for (const std::size_t size : {last_line, last_line + 9, whole.size() - 1, whole.size()}) {
        write_file("ends.epd", whole.substr(0, size));
        EXPECT_TRUE(play(flags + " -resume").succeeded);
        EXPECT_EQ(read_file("ends.epd"), whole) << size;
    }
    EXPECT_FALSE(run(flags, true).succeeded);
    EXPECT_EQ(read_file("ends.epd"), whole);
}

TEST_F(SavedGames, WithoutResumeAMatchIsAppendedAsANewRun) {
    const std::string other_peoples = "[Event \"Club\"]\n[White \"x\"]\n\n1. d6 f4";
    write_file("games.pgn", other_peoples);
    EXPECT_TRUE(play(call("-rounds 2")).succeeded);
    EXPECT_TRUE(has_text(play(call("-rounds 1")).progress, "without -resume it begins again"));
    EXPECT_TRUE(has_text(play(call("-rounds 2 -resume")).progress, "Resuming after 2 games"));
    EXPECT_TRUE(read_file("games.pgn").starts_with(other_peoples));
    EXPECT_EQ(games().size(), 9);
}

TEST_F(SavedGames, TwoMatchesCannotShareAFile) {
    OutputFile held{"games.pgn"};
    held.lock();
    EXPECT_TRUE(has_text(refusal(call()), "another match is writing"));
}

TEST_F(SavedGames, ShardsAddUpToTheWholeMatch) {
    const Transcript whole = play(call("-reverse"), "whole.pgn");
    for (const std::string shard : {"1", "2", "3"}) {
        EXPECT_TRUE(play(call("-reverse -shard " + shard + "/3"), shard).succeeded);
    }
    EXPECT_EQ(contents({"1", "2", "3"}), contents({"whole.pgn"}));
    const Transcript report = run("-report 3 1 2 2");
    EXPECT_TRUE(report.succeeded);
    EXPECT_TRUE(has_text(report.results, "Results of first vs second:"));
    EXPECT_EQ(report.figures(), whole.figures());
    EXPECT_TRUE(has_text(report.progress, "left out 2 games that were counted already"));
}

TEST_F(SavedGames, AReportSaysWhichShardsAndGamesAreMissing) {
    for (const std::string shard : {"1", "3"}) EXPECT_TRUE(play(call("-shard " + shard + "/4"), shard).succeeded);
    const std::string warnings = run("-report 1 3").progress;
    EXPECT_TRUE(has_text(warnings, ": shard 2, 4 of 4\n"));
    EXPECT_TRUE(has_text(warnings, ": 4 of 8 games, numbered 3-4, 7-8\n"));

    // Merel 1.1 wrote neither tag.
    const std::string text = replaced(read_file("3"), "[ScheduledGames \"8\"]\n[Shard \"3/4\"]\n", "");
    write_file("old", text);
    EXPECT_TRUE(has_text(run("-report old").progress, ": 4 of at least 6 games, numbered 1-4\n"));
}

TEST_F(SavedGames, AReportDoesNotCountAGameThatIsStillBeingWritten) {
    EXPECT_TRUE(play(call("-rounds 1")).succeeded);
    EXPECT_EQ(run("-report games.pgn").progress, "");
    const std::string text = read_file("games.pgn");
    write_file("games.pgn", text.substr(0, text.rfind("{book}") + 6));
    const Transcript report = run("-report games.pgn");
    EXPECT_TRUE(has_text(report.results, "Games: 1,"));
    EXPECT_TRUE(has_text(report.progress, ": 1 of 2 games, numbered 2\n"));
}

TEST_F(SavedGames, AReportRefusesOtherSettingsUnderOneNameButNotOtherOpenings) {
    EXPECT_TRUE(play(call("-shard 1/2"), "first").succeeded);
    for (const std::string change : {"depth=2", "option.Hash=2", "initstr=hello"}) {
        EXPECT_TRUE(play(call("-shard 2/2 -pgnout append=false -each " + change), "second").succeeded);
        EXPECT_TRUE(has_text(refusal("-report first second"), "different engines play as first at "));
        EXPECT_TRUE(has_text(run("-report first second merge=true").results, "Games: 8,"));
    }
    EXPECT_TRUE(play(call("-srand 2 -maxmoves 2"), "other").succeeded);
    const Transcript both = run("-report first other");
    EXPECT_TRUE(has_text(both.results, "Games: 12,"));
    EXPECT_TRUE(has_text(both.progress, "2 different matches"));
}

}  // namespace
}  // namespace merel::match
