#include <gtest/gtest.h>

#include "engine/tables/built_in.hpp"
#include "engine/tables/resolver.hpp"
#include "tests/tools/analyse/reviews.hpp"
#include "tools/puzzles/from_games.hpp"
#include "tools/puzzles/from_tables.hpp"
#include "tools/puzzles/puzzle_file.hpp"

namespace merel::puzzles {
namespace {

std::vector<Puzzle> from_built_in(const Selection& selection, const Rules& rules = {}) {
    std::vector<std::string> problems;
    return puzzles_from_tables(selection, rules, {}, problems, 7);
}

TEST(Puzzles, FromTheTablesHaveExactlyOneSolution) {
    for (const Rules rules : {Rules{}, Rules{.flying = false}}) {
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

TEST(Puzzles, ASeedRepeatsThemAndTheirFileReadsBack) {
    const Selection selection{.count = 2, .seed = 7, .difficulty = Difficulty::easy};
    const std::string text = to_puzzle_file(from_built_in(selection));
    EXPECT_EQ(to_puzzle_file(from_built_in(selection)), text);
    EXPECT_NE(to_puzzle_file(from_built_in({.count = 2, .seed = 8, .difficulty = Difficulty::easy})), text);

    const test::TemporaryFolder folder;
    const auto path = folder.path() / "puzzles.pgn";
    std::vector<std::string> notices;
    test::write_file(path, text);
    EXPECT_TRUE(is_puzzle_file(path));
    EXPECT_EQ(to_puzzle_file(*read_puzzle_file(path, {}, notices)), text);
    test::write_file(path, "1. d6 *\n" + text);
    EXPECT_FALSE(is_puzzle_file(path));
    EXPECT_TRUE(analyse::contains(read_puzzle_file(path, {}, notices).error().message, "line 1: a puzzle needs"));
}

TEST(Puzzles, FromAGameAreThePlayersOwnMissedTurns) {
    const Puzzle known = from_built_in({.count = 1, .goal = Verdict::win}).at(0);
    const MoveList moves = known.game.legal_moves();
    const Move wrong = moves[moves[0] == known.line.front() ? 1 : 0];
    const auto collect = [&](const std::string& player, Move played) {
        MistakeCollector collector{{}, {.limits = {.depth = 3}, .hash_mb = 1}, player};
        collector.add(analyse::review_all("[White \"Anna\"]\n[Black \"Ben\"]\n[FEN \"" + to_text(known.game.start()) +
                                          "\"]\n1. " + to_text(played))
                          .at(0));
        return collector.puzzles();
    };
    const std::vector<Puzzle> annas = collect("anna", wrong);
    ASSERT_EQ(annas.size(), 1U);
    EXPECT_EQ(annas[0].line.front(), known.line.front());
    EXPECT_EQ(annas[0].source, "Anna - Ben, where 1. " + to_text(wrong) + " was played");
    EXPECT_TRUE(collect("Ben", wrong).empty());
    EXPECT_TRUE(collect("", known.line.front()).empty());
}

TEST(Puzzles, AreGradedByHowFarOneMustLook) {
    analyse::TableCache tables{std::filesystem::path{}};
    analyse::PositionAnalyser analyser{{.nodes = 1000}, 1, tables, puzzle_detail};
    const Puzzle two_threats =
        make_puzzle({}, test::game_from("..BW..W./...BWWW./.....B.. w 0 0 0").current(), analyser).value();
    EXPECT_EQ(two_threats.line.size(), 3U);
    EXPECT_EQ(two_threats.difficulty, Difficulty::easy);
}

TEST(Puzzles, NoneWhereSeveralTurnsWillDo) {
    analyse::TableCache tables{std::filesystem::path{}};
    analyse::PositionAnalyser analyser{{.depth = 3}, 1, tables, puzzle_detail};
    // The mill on g7 wins with any capture.
    EXPECT_FALSE(make_puzzle({}, test::game_from("WW.W..../...B..B./..B...W. w 0 0 0").current(), analyser));
    EXPECT_FALSE(make_puzzle({}, {}, analyser));
}

}  // namespace
}  // namespace merel::puzzles
