#include "protocol/notation/notation.hpp"

#include <gmock/gmock.h>

#include "tests/support/fixtures.hpp"

namespace merel {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

template <typename T>
std::string refusal_of(const Result<T>& result) {
    return result ? "accepted" : result.error().message;
}

TEST(Notation, PointsGoClockwiseFromTheTopLeftRingByRing) {
    std::string names;
    for (const Point point : Points{all_points}) {
        names += to_text(point);
        EXPECT_EQ(parse_point(to_text(point)), point);
    }
    EXPECT_EQ(names, "a7d7g7g4g1d1a1a4b6d6f6f4f2d2b2b4c5d5e5e4e3d3c3c4");
}

TEST(Notation, TurnsAreReadInAnyCaseWithOrWithoutTheDash) {
    for (const std::string_view text : {"d6-d5xb4", "D6-D5XB4", "d6d5xb4"})
        EXPECT_EQ(to_text(*parse_move(text)), "d6-d5xb4");
    for (const std::string_view text :
         {"", "d", "d4", "h1", "d6-", "d6x", "xb4", "d6--d5", "d6xb4xb2xb6", "d6-d5 ", "none"}) {
        EXPECT_THAT(refusal_of(parse_move(text)), HasSubstr("is not a turn")) << text;
    }
}

TEST(Notation, RandomGamesSurviveTheRoundTrip) {
    std::mt19937_64 random{11};
    for (int round = 0; round < 30; ++round) {
        const Game game = test::random_game(random, 80);
        for (const merel::Setup& setup : game.history()) EXPECT_EQ(*parse_setup(to_text(setup)), setup);
        EXPECT_EQ(test::game_from("", to_text(game.moves())).current(), game.current());
    }
}

TEST(Notation, AnIllegalTurnIsExplainedInAPlayersWords) {
    const auto reason = [](std::string_view position, std::string_view turn) {
        return check_move(parse_setup(position)->position, {}, *parse_move(turn)).value_or(Error{"legal"}).message;
    };
    const std::string_view sliding = "WW.W..../BBB....B/......W. w 0 0 0";
    EXPECT_EQ(reason(sliding, "g4-g7xb4"), "legal");
    EXPECT_THAT(reason(sliding, "g7"), HasSubstr("no stone in hand"));
    EXPECT_THAT(reason(sliding, "a1-a4"), HasSubstr("White has no stone on a1"));
    EXPECT_THAT(reason(sliding, "d7-d6"), HasSubstr("d6 is occupied"));
    EXPECT_THAT(reason(sliding, "c3-g7xb4"), HasSubstr("g7 is not next to c3"));
    EXPECT_THAT(reason(sliding, "g4-g7"), HasSubstr("as in g4-g7xb4"));
    EXPECT_THAT(reason(sliding, "g4-g7xd6"), HasSubstr("d6 is in a mill"));
    EXPECT_THAT(reason(sliding, "g4-g7xa1"), HasSubstr("Black has no stone on a1"));
    EXPECT_THAT(reason(sliding, "g4-g1xb4"), HasSubstr("closes no mill"));
    EXPECT_THAT(reason("W......./B......./........ w 8 8 0", "a7-d7"), HasSubstr("must place"));
}

TEST(Notation, PositionsMustAddUpButNeedNotBeReachable) {
    const auto refusal = [](std::string_view text) { return refusal_of(parse_setup(text)); };
    EXPECT_EQ(refusal("WWW...../......../........ w 3 3 0"), "accepted");
    EXPECT_THAT(refusal("W......./......../........ w 9 9 0"), HasSubstr("at most nine"));
    EXPECT_THAT(refusal("......../......../........ w 8 9 0"), HasSubstr("do not fit White"));
    EXPECT_THAT(refusal("......../......../........ b 9 9 0"), HasSubstr("do not fit Black"));
    EXPECT_THAT(refusal("......../......../....... w 9 9 0"), HasSubstr("three rings"));
    EXPECT_THAT(refusal("......../.?....../........ w 9 9 0"), HasSubstr("'?' on d6"));
    EXPECT_THAT(refusal("......../......../........ x 9 9 0"), HasSubstr("w or b"));
    EXPECT_THAT(refusal("......../......../........ w 9 9 -1"), HasSubstr("plies since a mill"));
}

TEST(Text, WordsKeepTheirPlaceInTheLine) {
    const auto words = split_words(" a\tb  c\r\n");
    EXPECT_THAT(words, ElementsAre("a", "b", "c"));
    EXPECT_EQ(text_of(words), "a\tb  c");
    EXPECT_EQ(join_words(words), "a b c");
    EXPECT_EQ(first_word("\t go on"), "go");
    EXPECT_EQ(first_word("  "), "");
}

TEST(Text, QuotedTextIsShortAndPrintable) {
    EXPECT_EQ(quote("a\nb\xFF"), R"('a\x0ab\xff')");
    EXPECT_EQ(quote(std::string(1000, 'a')), '\'' + std::string(40, 'a') + "...'");
}

TEST(Text, NumbersAreWholeAndInRange) {
    EXPECT_EQ(*parse_integer("+7", "n", 0, 9), 7);
    EXPECT_EQ(*parse_integer("-07", "n", -9, 9), -7);
    for (const std::string_view text : {"", "+", "+-1", "10", "1.0", "0x1", "1 ", "99999999999999999999"}) {
        EXPECT_THAT(refusal_of(parse_integer(text, "n", -9, 9)), HasSubstr("n must be a whole number from -9 to 9"))
            << text;
    }
}

}  // namespace
}  // namespace merel
