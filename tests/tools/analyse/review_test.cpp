#include <gtest/gtest.h>

#include "engine/eval/evaluator.hpp"
#include "tests/tools/analyse/reviews.hpp"
#include "tools/analyse/formats/formats.hpp"
#include "tools/analyse/formats/wording.hpp"

namespace merel::analyse {
namespace {

constexpr Score won = table_win_score - 9;

// A game from the start whose turns have these scores for the mover: with the best turn, and as played.
Review scored_game(const std::vector<std::pair<Score, Score>>& scores, bool exact, std::string result = "*") {
    std::mt19937_64 random{1};
    const Game game = test::random_game(random, static_cast<int>(scores.size()));
    Review review{"text", 1, {1, Record{.game = game, .result = std::move(result)}}};
    for (std::size_t index = 0; index < scores.size(); ++index) {
        const auto line = [&](Score score) { return Line{score, chances(score), exact, {game.moves()[index]}}; };
        review.findings.push_back(
            {.setup = game.history()[index], .best = line(scores[index].first), .played = line(scores[index].second)});
    }
    return review;
}

TEST(Reviewing, FindsABlunderAndWhatWasBetter) {
    const Review review = review_all(blunder_game).at(0);
    ASSERT_EQ(review.findings.size(), 2U);
    EXPECT_EQ(to_text(review.findings[0].best.pv[0].to), "g7");
    EXPECT_EQ(review.findings[0].played->score, mated_in(2));
    EXPECT_EQ(judge(review.findings[0]), Judgement::blunder);
    EXPECT_EQ(cost(review.findings[1]), 0);
    EXPECT_EQ(losing_turn(review), 0U);
    EXPECT_EQ(score_after(*review.findings[0].played, Side::black), "White in 1");
    EXPECT_EQ(score_after(*review.findings[1].played, Side::white), "White wins");
}

TEST(Reviewing, WithTablesOnlyAChangedResultIsAFault) {
    const Review review = scored_game({{0, -won}, {won, 0}, {0, -won}, {won, won - 4}, {-won, -won - 2}}, true);
    std::vector<std::string> costs;
    costs.reserve(review.findings.size());
    for (const Finding& turn : review.findings) costs.push_back(cost_text(turn).append(mark_of(judge(turn))));
    EXPECT_EQ(costs, (std::vector<std::string>{"the game??", "the win?", "the game??", "", ""}));
    EXPECT_EQ(losing_turn(review), 2U);  // the first blunder went unpunished
    EXPECT_TRUE(loss_text(review).starts_with("White lost the game at 2. "));
    EXPECT_TRUE(basis_text(review).starts_with("Exact"));
}

TEST(Reviewing, BlamesNoTurnWhereNoneLostTheGame) {
    EXPECT_FALSE(losing_turn(scored_game({{0, 0}, {0, 0}}, true, "1-0")));  // on time, say
    EXPECT_FALSE(losing_turn(scored_game({{0, -won}, {won, won}}, true, "1/2-1/2")));
    EXPECT_FALSE(losing_turn(scored_game({{-won, -won}, {won, won}}, true)));
}

TEST(Reviewing, ALossThatDawnsLateIsTracedToTheLastSlip) {
    const Review review = scored_game({{0, -20}, {20, 20}, {-900, -900}, {900, 900}}, false);
    EXPECT_EQ(losing_turn(review), 0U);
    EXPECT_TRUE(contains(loss_text(review), "probably"));
}

TEST(Reviewing, AGamePastADrawGetsAdviceForEveryTurn) {
    std::string text = "[FEN \"WW.W..../...B..B./..B...W. b 0 0 47\"]\n";
    for (int round = 0; round < 5; ++round) text += "b2-d2 c3-c4 d2-b2 c4-c3\n";
    const Review review = review_all(text, {{.depth = 2}}).at(0);
    ASSERT_EQ(review.findings.size(), 20U);
    EXPECT_FALSE(review.findings[2].past_draw);
    EXPECT_TRUE(review.findings[3].past_draw);
    for (const Finding& turn : review.findings) EXPECT_TRUE(turn.played);
    EXPECT_EQ(review.findings.back().setup.clock, 66);
}

TEST(Reviewing, SeesThatAThirdRepetitionThrowsAWinAway) {
    const Review review =
        review_all("[FEN \"" + blunder_setup + "\"]\nb2-d2 c3-c4 d2-b2 c4-c3 b2-d2 c3-c4 d2-b2 c4-c3").at(0);
    EXPECT_EQ(review.findings.back().played->score, draw_score);
    EXPECT_EQ(cost_text(review.findings.back()), "the win");
}

TEST(Reviewing, AnnotatedPgnKeepsTheGameAndCanBeAnalysedAgain) {
    const std::string once =
        to_annotated_pgn(review_all("[FEN \"" + blunder_setup + "\"]\n1... b2-d2 {oops} 2. g4-g7xd2").at(0));
    const Review again = review_all(once).at(0);
    EXPECT_EQ(to_text(again.record().game.moves()), "b2-d2 g4-g7xd2");
    const Note& note = again.record().notes.at(1);
    EXPECT_EQ(note.glyph, 4);
    EXPECT_TRUE(note.comment.starts_with("oops [Merel: White in 1, exact; blunder; cost the game; best "))
        << note.comment;
    EXPECT_EQ(note.variations.size(), 1U);
    EXPECT_EQ(to_annotated_pgn(again), once);
}

TEST(Reviewing, UsersTextStaysTextInEveryFormat) {
    const std::string tags = "[White \"=1+1,\\\"<b>&\"]\n[Black \"\x1B[2J\"]\n";
    const Review game = review_all(tags + "1. d6 {</template><b>}").at(0);
    EXPECT_TRUE(contains(to_csv(game), R"(,"'=1+1,""<b>&",)")) << to_csv(game);
    EXPECT_TRUE(contains(to_jsonl(game), R"("white":"=1+1,\"<b>&")"));
    EXPECT_FALSE(contains(to_table(game), "\x1B"));
    for (const std::string& markup : {to_html(game), to_svg(review_all(tags).at(0))}) {
        EXPECT_TRUE(contains(markup, "=1+1,&quot;&lt;b&gt;&amp;"));
        EXPECT_FALSE(contains(markup, "<b>"));
        EXPECT_FALSE(contains(markup, "\x1B"));
    }
}

}  // namespace
}  // namespace merel::analyse
