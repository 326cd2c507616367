#include <gtest/gtest.h>

#include "engine/analysis/table_puzzles.hpp"
#include "engine/tables/built_in.hpp"
#include "engine/tables/resolver.hpp"
#include "tests/tools/analyse/reviews.hpp"
#include "tools/puzzles/from_games.hpp"

namespace merel::puzzles {
namespace {

class Puzzles : public testing::Test {
protected:
    std::vector<Puzzle> from_built_in(PuzzleSelection selection, const Rules& rules = {}) {
        selection.most_stones = 7;
        return puzzles_from_tables(selection, rules, no_tables);
    }

    tables::TablebaseCache no_tables{{}};
    Analyser analyser{{.nodes = 1000}, 1, no_tables};
};

TEST_F(Puzzles, FromTheTablesHaveExactlyOneSolution) {
    for (const Rules rules : {Rules{}, Rules{.flying = false}, test::lasker_rules, test::twelve_rules}) {
        const auto store = tables::open_built_in(rules);
        const std::vector<Puzzle> puzzles = from_built_in({.count = 4}, rules);
        ASSERT_EQ(puzzles.size(), 4U);
        EXPECT_TRUE(std::ranges::is_sorted(puzzles, {}, &Puzzle::difficulty));
        EXPECT_EQ(std::ranges::count(puzzles, Verdict::win, &Puzzle::goal), 2);
        for (const Puzzle& puzzle : puzzles) {
            for (const Move move : puzzle.game.legal_moves()) {
                const auto reply = tables::Resolver{*store}.verdict(after_turn(puzzle.game.current(), move, rules));
                EXPECT_EQ(opposite(reply.value()) >= puzzle.goal, move == puzzle.line.front());
            }
        }
    }
}

TEST_F(Puzzles, ASeedRepeatsThemAndTheirFileReadsBack) {
    const auto written = [&](std::uint64_t seed) {
        const Puzzle puzzle =
            from_built_in({.count = 1, .seed = seed, .difficulty = Difficulty::easy}, test::twelve_rules).at(0);
        return to_pgn({puzzle, play_colours, "a game"}, 1);
    };
    const std::string text = written(7);
    EXPECT_EQ(written(7), text);
    EXPECT_NE(written(8), text);
    EXPECT_TRUE(analyse::contains(text, "{Blue to move and win.}")) << text;
    EXPECT_EQ(to_pgn(*puzzle_in(*read_entries(text).at(0).record), 1), text);
    EXPECT_TRUE(analyse::contains(puzzle_in(*read_entries("1. d6 *").at(0).record).error().message, "a puzzle needs"));
}

TEST_F(Puzzles, FromAGameAreThePlayersOwnMissedTurns) {
    const Puzzle known = from_built_in({.count = 1, .goal = Verdict::win}).at(0);
    const MoveList moves = known.game.legal_moves();
    const Move wrong = moves[moves[0] == known.line.front() ? 1 : 0];
    const auto collect = [&](const std::string& player, Move played, const std::string& tags = "") {
        const std::string game = tags + "[White \"Anna\"]\n[Black \"Ben\"]\n[FEN \"" + to_text(known.game.start()) +
                                 "\"]\n1. " + to_text(played);
        return MistakeCollector{{}, analyser, player}.puzzles_of(analyse::review_all(game).at(0));
    };
    EXPECT_EQ(collect("", wrong, "[Colours \"Blue White\"]\n").at(0).colours, play_colours);
    const std::vector<PuzzleRecord> annas = collect("anna", wrong);
    ASSERT_EQ(annas.size(), 1U);
    EXPECT_EQ(annas[0].puzzle.line.front(), known.line.front());
    EXPECT_EQ(annas[0].source, "Anna - Ben, where 1. " + to_text(wrong) + " was played");
    EXPECT_TRUE(collect("Ben", wrong).empty());
    EXPECT_TRUE(collect("", known.line.front()).empty());
}

TEST_F(Puzzles, NoneComesFromMorabaraba) {
    const Puzzle known = from_built_in({.count = 1, .goal = Verdict::win}, test::twelve_rules).at(0);
    const MoveList moves = known.game.legal_moves();
    Finding turn = analyser.analyse(known.game, moves[moves[0] == known.line.front() ? 1 : 0]);
    EXPECT_TRUE(puzzle_from_turn(test::twelve_rules, turn, analyser));
    turn.is_morabaraba = true;
    EXPECT_FALSE(puzzle_from_turn(test::twelve_rules, turn, analyser));
}

TEST_F(Puzzles, AreGradedByHowFarOneMustLook) {
    const Puzzle two_threats =
        make_puzzle({}, test::game_from("..BW..W./...BWWW./.....B.. w 0 0 0").current(), analyser).value();
    EXPECT_EQ(two_threats.line.size(), 3U);
    EXPECT_EQ(two_threats.difficulty, Difficulty::easy);
}

TEST_F(Puzzles, NoneWhereSeveralTurnsWillDo) {
    // The mill on g7 wins with any capture.
    EXPECT_FALSE(make_puzzle({}, test::game_from("WW.W..../...B..B./..B...W. w 0 0 0").current(), analyser));
    EXPECT_FALSE(make_puzzle({}, {}, analyser));
}

}  // namespace
}  // namespace merel::puzzles
