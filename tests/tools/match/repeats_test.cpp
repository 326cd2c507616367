// Games that are played again say nothing new.
#include "tests/tools/match/support.hpp"

namespace merel::match {
namespace {

class Repeats : public MatchFixture {
protected:
    // The second forfeits at its first mill.
    static std::string call(const std::string& more) {
        return mock("strong") + mock("kind", "keep-stone") +
               "-each depth=1 -maxmoves 5 -ratinginterval 0 -sprt elo0=0 elo1=50 " + more;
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
        const std::string report = "-sprt elo0=0 elo1=50 -report " + penta + " ";
        EXPECT_EQ(run(report + unit).figures(), live.figures());
    }
}

TEST_F(Repeats, OnePairFromTheStartDecidesNothing) {
    const std::string figures = run(call("-rounds 30 -maxmoves 9")).figures();
    EXPECT_TRUE(has_text(figures, "+/- nan\nLOS: 50.00 %"));
    EXPECT_TRUE(has_text(figures, "Repeats: 29 of 30 pairs"));
    EXPECT_TRUE(has_text(figures, "\nVerdict: undecided\n"));
}

}  // namespace
}  // namespace merel::match
