// Games that are played again say nothing new.
#include "tests/tools/match/support.hpp"

namespace merel::match {
namespace {

class Repeats : public MatchFixture {
protected:
    // The second forfeits at its first mill.
    static Strings call(const std::string& more) {
        return mock("strong") + mock("kind", "keep-stone") +
               flags_of("-each depth=1 -maxmoves 5 -ratinginterval 0 -sprt elo0=0 elo1=50 " + more);
    }

    // Without the lines that count all games.
    static std::string ratings(const Transcript& transcript) {
        std::string text = transcript.figures();
        for (const char* label : {"Games: ", "Repeats: ", "Illegal moves: "}) {
            if (const std::size_t at = text.find(label); at != std::string::npos)
                text.erase(at, text.find('\n', at) + 1 - at);
        }
        return text;
    }
};

TEST_F(Repeats, MorePassesThroughTheOpeningsChangeNoRating) {
    for (const std::string unit : {"pairs", "games"}) {
        const std::string penta = unit == "pairs" ? "penta=true" : "penta=false";
        const std::string flags = "-openings generate=random count=4 -report " + penta;
        const Transcript once = play(call(flags + " -rounds 4"), unit);
        EXPECT_FALSE(has_text(once.results, "Repeats"));
        const Transcript live = run(call(flags + " -rounds 16 -concurrency 2"));
        EXPECT_EQ(ratings(live), ratings(once));
        EXPECT_TRUE(has_text(live.results, "Games: 32,"));
        EXPECT_TRUE(has_text(live.results, unit == "pairs" ? "Repeats: 12 of 16 pairs" : "Repeats: 24 of 32 games"));
        EXPECT_EQ(play(call(flags + " -rounds 16 -resume"), unit).figures(), live.figures());
        EXPECT_EQ(run(Strings{"-report", path(unit), penta} + flags_of("-sprt elo0=0 elo1=50")).figures(),
                  live.figures());
    }
}

TEST_F(Repeats, OnePairFromTheStartDecidesNothing) {
    const std::string figures = run(call("-rounds 30 -maxmoves 9")).figures();
    EXPECT_TRUE(has_text(figures, "+/- nan\nLOS: 50.00 %"));
    EXPECT_TRUE(has_text(figures, "Repeats: 29 of 30 pairs"));
    EXPECT_TRUE(has_text(figures, "\nVerdict: undecided\n"));
}

TEST_F(Repeats, AreFoundInOtherRunnersGamesAndInMirrorImages) {
    const auto repeats = [&](const Strings& openings) {
        std::string text;
        for (std::size_t round = 0; round < openings.size(); ++round) {
            for (const char* players : {"[White \"a\"]\n[Black \"b\"]\n", "[White \"b\"]\n[Black \"a\"]\n"})
                text += players + ("[Round \"" + std::to_string(round + 1) + "\"]\n\n") + openings[round] + " 1-0\n\n";
        }
        test::write_file(path("games.pgn"), text);
        return run({"-report", path("games.pgn")}).results;
    };
    EXPECT_TRUE(has_text(repeats({"1. d6 a7", "1. d6 a7", "1. d2 a1", "1. d6 a1"}), "Repeats: 2 of 4 pairs"));
    // Bare results may be of any games.
    EXPECT_TRUE(has_text(repeats({"", "", ""}), "Ptnml(0-2): [0, 0, 3, 0, 0]"));
}

}  // namespace
}  // namespace merel::match
