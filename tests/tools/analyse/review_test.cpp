#include "engine/analysis/analyser.hpp"
#include "engine/eval/evaluator.hpp"
#include "engine/rules/symmetry.hpp"
#include "protocol/explain/rows.hpp"
#include "protocol/explain/wording.hpp"
#include "protocol/record/reader.hpp"
#include "tests/support/fixtures.hpp"
#include "tests/tools/analyse/support.hpp"
#include "tools/analyse/formats/formats.hpp"
#include "tools/analyse/formats/page.hpp"

namespace merel::analyse {
namespace {

constexpr Score won = table_win_score - 9;

// Of the first entry.
Review review_of(const std::string& text, const Detail& detail = {}, const Limits& limits = {.depth = 3}) {
    const Record record = *read_entries(text).at(0).record;
    tables::TablebaseCache no_tables{""};
    Analyser analyser{limits, 1, no_tables};
    std::vector<Finding> found;
    analyser.analyse_turns(record.game, detail, [&](Finding turn) { found.push_back(std::move(turn)); });
    if (!found.empty()) return {record, found};
    Replay replay{record.game};
    return {record, {analyser.analyse(replay, {}, detail)}, false};
}

std::string to_table(const Review& review) { return analyse::to_table(review, Preceding::nothing); }
std::string to_html(const Review& review) { return analyse::to_html(review, Preceding::nothing); }
std::string to_jsonl(const Review& review) { return review_rows(review, RowFormat::jsonl); }
std::string to_csv(const Review& review) { return review_rows(review, RowFormat::csv); }

// A game from the start whose turns have these scores for the mover: with the best turn, and as played.
Review scored_game(const std::vector<std::pair<Score, Score>>& scores, bool exact, std::string result = "*") {
    std::mt19937_64 random{1};
    const Game game = test::random_game(random, static_cast<int>(scores.size()));
    std::vector<Finding> turns;
    for (std::size_t index = 0; index < scores.size(); ++index) {
        const auto line = [&](Score score) { return Line{score, chances(score), exact, {game.moves()[index]}}; };
        turns.push_back(
            {.setup = game.history()[index], .best = line(scores[index].first), .played = line(scores[index].second)});
    }
    return {{.game = game, .result = std::move(result)}, std::move(turns)};
}

TEST(Reviewing, WithTablesOnlyAChangedResultIsAFault) {
    const Review review = scored_game({{0, -won}, {won, 0}, {0, -won}, {won, won - 4}, {-won, -won - 2}}, true);
    std::vector<std::string> costs;
    costs.reserve(review.findings.size());
    for (const Finding& turn : review.findings) costs.push_back(cost_text(turn).append(mark_of(judge(turn))));
    EXPECT_EQ(costs, (std::vector<std::string>{"the game??", "the win?", "the game??", "", ""}));
    EXPECT_EQ(review.losing_turn, 2U);  // the first blunder went unpunished
    EXPECT_TRUE(loss_text(review).starts_with("White lost the game at 2. "));
    EXPECT_TRUE(basis_text(review).starts_with("Exact"));
}

TEST(Reviewing, WithoutTablesABlunderMustProbablyLose) {
    const auto judged = [](Score best, Score played) {
        const Finding turn = scored_game({{best, played}}, false).findings.front();
        return cost_text(turn).append(mark_of(judge(turn)));
    };
    EXPECT_EQ(judged(0, -250), "2.50??");
    EXPECT_EQ(judged(-151, -258), "1.07?");  // it may well have been lost already
    EXPECT_EQ(judged(300, 0), "3.00?");
    EXPECT_EQ(judged(mate_in(7), 800), "");
    EXPECT_EQ(judged(-800, mated_in(8)), "");
}

TEST(Reviewing, ATurnNearAMateGetsAWholeSearch) {
    // Black can only put off the end, and White's slide is slower than the mill.
    const Review review =
        review_of("[FEN \"WWW...../WBBWBWBB/.WBWBBW. b 0 0 4\"]\n1... b4-a4 2. b6-b4", {}, {.nodes = 100'000});
    for (const Finding& turn : review.findings) {
        EXPECT_TRUE(is_mate(turn.played->score)) << turn.played->score;
        EXPECT_EQ(cost(turn), 0);
    }
}

TEST(Reviewing, TheMirrorImageOfTheBestTurnCostsNothing) {
    const Line best = review_of(to_text(merel::Setup{}), {}, {.depth = 6}).findings.at(0).best;
    const Move image = transform(best.pv[0], 1);
    const Line played = *review_of("1. " + to_text(image) + " *", {}, {.depth = 6}).findings.at(0).played;
    EXPECT_EQ(played.score, best.score);
    EXPECT_EQ(played.pv.at(1), transform(best.pv.at(1), 1));
}

TEST(Reviewing, EveryFormatGivesTheReasonAndTheLines) {
    const Review game = review_of(blunder_game, {.lines = 3});
    const std::vector<Line>& lines = game.findings[0].lines;
    ASSERT_EQ(lines.size(), 3U);
    for (const std::string& text : {to_table(game), to_jsonl(game), to_csv(game), to_html(game)}) {
        EXPECT_TRUE(contains(text, "leaves a mill open: g4-g7x")) << text;
        for (const Line& line : lines) EXPECT_TRUE(contains(text, to_text(line.pv.front()))) << text;
    }
    for (const Line& line : lines) EXPECT_TRUE(contains(to_annotated_pgn(game), to_text(line.pv.front())));
}

TEST(Reviewing, RatesEveryLegalTurnAndKnowsAnOnlyMove) {
    const Review review = review_of(blunder_game, {.choices = true});
    const Finding& turn = review.findings[0];
    EXPECT_EQ(turn.choices.size(), test::game_from(blunder_setup).legal_moves().size());
    for (const Line& choice : turn.choices) {
        EXPECT_TRUE(to_text(choice.pv[0].to) == "g7" || proven_verdict(choice) == Verdict::loss);
    }
    EXPECT_FALSE(has_only_move(turn));  // any of three stones can fly there
    EXPECT_TRUE(has_only_move(review_of("BWBWB.BW/.....W.W/W....... w 0 0 49", {.choices = true}).findings.at(0)));
}

// From the top.
std::vector<double> graph_heights(const Review& review) {
    const std::string graph = draw_graph(review);
    std::istringstream points{graph.substr(graph.find("<polyline points=") + 18)};
    std::vector<double> heights(review.findings.size() + 1);
    for (double& height : heights) points.ignore(99, ',') >> height;
    return heights;
}

TEST(Reviewing, TheGraphRisesAsTheEndNearsAndTheStonesOfItsOwnGameGo) {
    auto heights = graph_heights(
        scored_game({{won - 8, won - 8}, {-won, -won}, {won + 6, won + 6}, {mated_in(2), mated_in(2)}}, true));
    EXPECT_EQ(std::adjacent_find(heights.begin() + 1, heights.end(), std::less_equal{}), heights.end());

    // The same proven score, once with all twelve stones and once with eleven.
    Review review = review_of("[Variant \"twelve\"]\n1. a7 a1 2. d7 d1 3. g7xa1 a1 4. b4");
    for (Finding& turn : review.findings)
        turn.played->score = turn.best.score = turn.mover() == Side::white ? won : -won;
    heights = graph_heights(review);
    EXPECT_LT(heights.back(), heights[1]);
}

TEST(Reviewing, AGameFromPlayIsReportedInItsColours) {
    const std::string game = "[FEN \"" + blunder_setup + "\"]\n1... b2-d2 2. g4-g7xd2";
    const Review review = review_of("[Colours \"Blue White\"]\n" + game);
    for (const std::string& text : {to_table(review), to_html(review)}) {
        EXPECT_TRUE(contains(text, "White lost the game at 1... b2-d2")) << text;
        EXPECT_TRUE(contains(text, "Blue wins: White has only two"));
        EXPECT_FALSE(contains(text, "Black"));
    }
    const Review named = review_of("[White \"You\"]\n[Black \"Merel (easy)\"]\n" + game);
    EXPECT_TRUE(loss_text(named).starts_with("Black lost"));
}

TEST(Reviewing, EstimatesSayHowToGetExactResults) {
    const Review review = review_of("[Flying \"false\"]\n1. d6 f4 2. b4 d2 3. f6 b6 4. c4 *");
    EXPECT_TRUE(contains(basis_text(review), "'merel solve --flying off'"));
    EXPECT_FALSE(contains(basis_text(review_of(blunder_game)), "merel solve"));
}

TEST(Reviewing, TablesForAShorterLimitProveLossesAndNoDraws) {
    const Review review = review_of("[NMoveRule \"100\"]\n1. d1 c4 2. g1 a1 *", {.choices = true});
    const Finding& blunder = review.findings.at(2);
    EXPECT_FALSE(blunder.is_exact() || proven_verdict(blunder.best));
    EXPECT_EQ(proven_verdict(*blunder.played), Verdict::loss);
    EXPECT_EQ(judge(blunder), Judgement::blunder);
    for (const Line& choice : blunder.choices) EXPECT_NE(proven_verdict(choice), Verdict::draw);
    EXPECT_TRUE(review.findings.at(3).is_exact());
    EXPECT_EQ(review.losing_turn, 2U);
}

TEST(Reviewing, ARecordIsJudgedUnderItsOwnLimit) {
    const std::string position = "[FEN \"......../......../.WWBBW.B b 0 0 30\"]\n*";
    EXPECT_EQ(proven_verdict(review_of(position).findings.at(0).best), Verdict::draw);
    EXPECT_EQ(proven_verdict(review_of("[NMoveRule \"100\"]\n" + position).findings.at(0).best), Verdict::win);
}

TEST(Reviewing, BlamesNoTurnWhereNoneLostTheGame) {
    EXPECT_FALSE(scored_game({{0, 0}, {0, 0}}, true, "1-0").losing_turn);  // on time, say
    EXPECT_FALSE(scored_game({{0, -won}, {won, won}}, true, "1/2-1/2").losing_turn);
    EXPECT_FALSE(scored_game({{-won, -won}, {won, won}}, true).losing_turn);
}

TEST(Reviewing, ASideThatWasLostFromTheStartIsToldItsCostliestTurn) {
    const auto even = [](Score score) { return std::pair{score, score}; };
    const Review review = scored_game(
        {even(mate_in(21)), {mated_in(20), mated_in(18)}, even(mate_in(17)), {mated_in(16), mated_in(4)}}, true);
    EXPECT_TRUE(loss_text(review).starts_with("Black was lost from the first turn; the costliest was 2... "))
        << loss_text(review);
    EXPECT_EQ(loss_text(scored_game({even(won), even(-won)}, true, "0-1")), "");
}

TEST(Reviewing, ALossThatDawnsLateIsTracedToTheLastSlip) {
    const Review review = scored_game({{0, -20}, {20, 20}, {-900, -900}, {900, 900}}, false);
    EXPECT_EQ(review.losing_turn, 0U);
    EXPECT_TRUE(contains(loss_text(review), "probably"));
}

TEST(Reviewing, AGamePastADrawGetsAdviceForEveryTurn) {
    std::string text = "[FEN \"WW.W..../...B..B./..B...W. b 0 0 47\"]\n";
    for (int round = 0; round < 5; ++round) text += "b2-d2 c3-c4 d2-b2 c4-c3\n";
    const Review review = review_of(text, {}, {.depth = 2});
    ASSERT_EQ(review.findings.size(), 20U);
    EXPECT_FALSE(review.findings[2].passed_draw);
    EXPECT_TRUE(review.findings[3].passed_draw);
    for (const Finding& turn : review.findings) EXPECT_TRUE(turn.played);
    EXPECT_EQ(review.findings.back().setup.clock, 66);
}

TEST(Reviewing, AGamePastADrawHasOneVerdict) {
    const std::string game = "[FEN \"" + blunder_setup +
                             "\"]\n1... b2-d2 2. c3-c4 d2-b2 3. c4-c3 b2-d2 4. c3-c4 d2-b2 5. c4-c3 b2-d2 6. g4-g7xd2 ";
    for (const std::string result : {"*", "1-0"}) {
        const Review review = review_of(game + result);
        EXPECT_EQ(review.result(), "1/2-1/2");
        EXPECT_FALSE(contains(to_jsonl(review), "\"lost_here\":true"));
        EXPECT_EQ(judge(review.findings.at(8)), Judgement::blunder);
        for (const std::string& text : {to_table(review), to_html(review), to_annotated_pgn(review)}) {
            EXPECT_TRUE(
                contains(join_words(split_words(text)), "Drawn by repetition after 5. c4-c3; the record goes on"))
                << text;
            for (const char* other : {"lost the game", "lost here", "White wins:"})
                EXPECT_FALSE(contains(text, other)) << other;
        }
    }
}

TEST(Reviewing, MorabarabaIsJudgedByItsOwnLimit) {
    const auto ending_of = [](const std::string& game, const std::string& turns) {
        return review_of("[Variant \"" + game + "\"]\n[FEN \"...B...W/.B....../W.W....B b 0 0 0\"]\n" + turns,
                         {.lines = 2, .choices = true});
    };
    EXPECT_EQ(proven_verdict(ending_of("twelve", "*").findings[0].best), Verdict::win);
    const Review level = ending_of("Morabaraba", "*");
    EXPECT_EQ(proven_verdict(level.findings[0].best), Verdict::draw);
    EXPECT_TRUE(contains(to_csv(level), ",morabaraba,"));

    const Review late =
        review_of("[Variant \"Morabaraba\"]\n[FEN \"...B...W/.B....../W.W....B b 0 0 9\"]\n1... c4-d7 2. a4-a1");
    EXPECT_EQ(ending_text(late), "Drawn: 10 plies passed without a mill after 1... c4-d7; the record goes on.");
}

TEST(Reviewing, HouseRulesStandInTheRowsAndAreCountedThroughCaptures) {
    const Review review = review_of("[DoubleMill \"two\"]\n[MaxPlies \"3\"]\n[FEN \"" + std::string{test::double_mill} +
                                    "\"]\n1. f6xe3xa1 a7 2. a1 a4");
    EXPECT_TRUE(contains(to_jsonl(review), R"("double_mill":"two","max_plies":3})"));
    EXPECT_TRUE(contains(to_csv(review), ",two,,,,3\n"));
    EXPECT_EQ(review.findings[2].best.score, draw_score);
    EXPECT_EQ(review.findings[3].passed_draw, (Draw{Ending::max_plies, 3}));
}

TEST(Reviewing, SeesThatAThirdRepetitionThrowsAWinAway) {
    const Review review = review_of("[FEN \"" + blunder_setup + "\"]\nb2-d2 c3-c4 d2-b2 c4-c3 b2-d2 c3-c4 d2-b2 c4-c3");
    EXPECT_EQ(review.findings.back().played->score, draw_score);
    EXPECT_EQ(cost_text(review.findings.back()), "the win");
}

TEST(Reviewing, AnnotatedPgnKeepsTheGameAndCanBeAnalysedAgain) {
    const std::string once =
        to_annotated_pgn(review_of("[FEN \"" + blunder_setup + "\"]\n1... b2-d2 {oops} 2. g4-g7xd2"));
    const Review again = review_of(once);
    EXPECT_EQ(to_text(again.record.game.moves()), "b2-d2 g4-g7xd2");
    const Note& note = again.record.notes.at(1);
    EXPECT_EQ(note.glyph, 4);
    EXPECT_TRUE(note.comment.starts_with("oops [Merel: White in 1, exact; blunder; cost the game; best "))
        << note.comment;
    EXPECT_TRUE(contains(note.comment, "leaves a mill open: g4-g7x")) << note.comment;
    ASSERT_EQ(note.variations.size(), 2U);
    EXPECT_TRUE(note.variations[1].starts_with("1... b2-d2 2. g4-g7x"));
    EXPECT_EQ(again.record.notes.at(2).comment, "[Merel: White wins, exact]");
    EXPECT_EQ(to_annotated_pgn(again), once);
}

}  // namespace
}  // namespace merel::analyse
