#include <algorithm>

#include "tests/tools/match/support.hpp"

namespace merel::match {
namespace {

class Reports : public MatchFixture {
protected:
    static std::string game(const std::string& white, const std::string& black, const std::string& tags,
                            const std::string& moves) {
        return "[White \"" + white + "\"]\n[Black \"" + black + "\"]\n" + tags + "\n\n" + moves + "\n\n";
    }

    [[nodiscard]] Transcript report(const Strings& texts, const std::string& flags = "") const {
        std::string all;
        for (const std::string& text : texts) all += text;
        write_file("games.pgn", all);
        return run("-report games.pgn " + flags);
    }
};

TEST_F(Reports, TheOrderInWhichGamesEndedDoesNotMatter) {
    fs::copy(test::data_file("match"), ".");
    EXPECT_TRUE(has_text(run("-report finish-order-1.pgn").results, "Ptnml(0-2): [0, 0, 2, 0, 0]"));
    EXPECT_EQ(run("-report finish-order-2.pgn").results, run("-report finish-order-1.pgn").results);

    // One opening four times, and a game that has no partner.
    const std::string tags = "[Round \"1\"]\n[FEN \"......../.W.B..../........ w 8 8 2\"]";
    Strings texts{game("a", "b", tags, "1-0"), game("a", "b", tags, "1/2-1/2"), game("b", "a", tags, "0-1"),
                  game("b", "a", tags, "1-0"), game("a", "b", "[Round \"1\"]", "1. d6 1-0")};
    const std::string expected = report(texts).results;
    EXPECT_TRUE(has_text(expected, "Results of a vs b"));
    std::mt19937_64 random{1};
    for (int tries = 0; tries < 20; ++tries) {
        std::shuffle(texts.begin(), texts.end(), random);
        EXPECT_EQ(report(texts).results, expected);
    }
}

TEST_F(Reports, APairIsOneOpeningWithTheColoursSwapped) {
    // As cutechess-cli numbers them with -rounds 4 -repeat.
    const Strings texts{game("new", "base", "[Round \"1\"]", "1. d6 {book} a1 1-0"),
                        game("base", "new", "[Round \"4\"]", "1. g7 {book} a1 1/2-1/2"),
                        game("new", "base", "[Round \"3\"]", "1. g7 {book} a4 1/2-1/2"),
                        game("base", "new", "[Round \"2\"]", "1. d6 {book} a4 0-1")};
    EXPECT_TRUE(has_text(report(texts).results, "Results of new vs base"));
    EXPECT_TRUE(has_text(report(texts).results, "Ptnml(0-2): [0, 0, 1, 0, 1]"));
    EXPECT_TRUE(has_text(report(texts, "first=base").results, "Ptnml(0-2): [1, 0, 1, 0, 0]"));
    EXPECT_TRUE(has_text(error_from([&] { return report(texts, "first=old"); }), "no game of 'old'"));
    EXPECT_FALSE(has_text(report({texts[0], texts[0]}).results, "Ptnml"));
}

TEST_F(Reports, OnlyTheVerySameGameIsLeftOut) {
    const auto own = [](const std::string& setup, const std::string& moves) {
        return game("a", "b", "[MatchId \"id\"]\n[GameNumber \"1\"]\n[EngineSetup \"" + setup + "\"]", moves);
    };
    const Strings texts{own("x", "1. d6 1-0"), own("x", "1. d6 1-0"), own("x", "1. g7 1-0"), own("y", "1. d6 a7 1-0")};
    EXPECT_TRUE(has_text(error_from([&] { return report(texts); }), "their EngineSetup differs"));
    const Transcript all = report(texts, "merge=true");
    EXPECT_TRUE(has_text(all.results, "Games: 3,"));
    EXPECT_TRUE(has_text(all.progress, "left out 1 games"));
    EXPECT_TRUE(has_text(all.progress, "1 games were played more than once"));
}

TEST_F(Reports, DoNotPoolDifferentGames) {
    const Strings texts{game("a", "b", "", "1. d6 1-0"), game("b", "a", "[Variant \"twelve\"]", "1. d6 1-0")};
    EXPECT_THROW(static_cast<void>(report(texts, "")), std::runtime_error);
    EXPECT_TRUE(has_text(report(texts, "merge=true").results, "Games: 2,"));
}

TEST_F(Reports, HaveTheColumnsAndOutcomesThatWereAskedFor) {
    const Strings texts{game("a", "b", "[Termination \"time forfeit\"]", "1. d6 1-0"),
                        game("c", "a", "[Termination \"adjudication\"]", "1. d6 1/2-1/2")};
    const std::string text = report(texts, "-resultformat small,wW,bD,Time -outcomeinterval 5").results;
    EXPECT_TRUE(has_text(join_words(split_words(text)),
                         "Rank Name Games Points wW bD Time 1 a 2 1.5 1 1 0 2 c 1 0.5 0 0 0 3 b 1 0.0 0 0 1 "));
    EXPECT_TRUE(has_text(text, "Player: a\n   \"Draw: adjudication\": 1\n   \"Win: time forfeit\": 1\n"));
    EXPECT_TRUE(has_text(report(texts, "-resultformat wide3").results, "WrClaim"));
}

TEST_F(Reports, EscapeCodesDoNotReachTheTerminal) {
    const std::string text = report({game("a\x1b[2J\xE2\x80\xAE", "b\xC2\x9B\x07", "", "1. d6 1-0")}).results;
    EXPECT_TRUE(has_text(text, "Results of a"));
    EXPECT_EQ(text.find_first_of("\x1b\x9B\x07\xAE"), std::string::npos);
}

TEST_F(Reports, NameWhatTheyCannotReadAndCountTheRest) {
    const Transcript some = report({game("x", "y", "", "1. d6 1-0"), game("y", "x", "", "1. d6 d6 1-0"),
                                    game("y", "x", "", "1. d6 *"), game("y", "x", "", "1. d6 1/2-1/2")},
                                   "absent.pgn");
    EXPECT_FALSE(some.succeeded);
    EXPECT_TRUE(has_text(some.results, "Games: 2, Wins: 1, Losses: 0, Draws: 1"));
    EXPECT_TRUE(has_text(some.results, "Elo: 190.85"));
    EXPECT_TRUE(has_text(some.progress, "games.pgn:11: "));
    EXPECT_TRUE(has_text(some.progress, "absent.pgn: error: cannot be read: No such file"));
}

TEST_F(Reports, FindRepeatsInOtherRunnersGamesAndInMirrorImages) {
    const auto repeats = [&](const Strings& openings) {
        Strings texts;
        for (const std::string& turns : openings) {
            const std::string round = "[Round \"" + std::to_string(texts.size()) + "\"]";
            texts.push_back(game("a", "b", round, turns + " 1-0") + game("b", "a", round, turns + " 1-0"));
        }
        return report(texts).results;
    };
    EXPECT_TRUE(has_text(repeats({"1. d6 a7", "1. d6 a7", "1. d2 a1", "1. d6 a1"}), "Repeats: 2 of 4 pairs"));
    // Bare results may be of any games.
    EXPECT_TRUE(has_text(repeats({"", "", ""}), "Ptnml(0-2): [0, 0, 3, 0, 0]"));
}

}  // namespace
}  // namespace merel::match
