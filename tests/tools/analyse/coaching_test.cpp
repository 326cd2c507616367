#include "engine/analysis/hint.hpp"
#include "engine/tables/built_in.hpp"
#include "engine/tables/resolver.hpp"
#include "protocol/explain/advice.hpp"
#include "protocol/explain/puzzle_record.hpp"
#include "protocol/record/reader.hpp"
#include "tests/tools/analyse/support.hpp"

namespace merel::analyse {
namespace {

TEST(Motifs, AreNamedOnlyIfTheyHappen) {
    const char* const running = "WWW.BB../W.W...../..B.B.BB w 0 0 0";
    const char* const crowded = "BWBWB.BW/.....W.W/W....... w 0 0 0";
    const char* const four_each = "WW.W..../...B..B./B.B...W. w 0 0 0";
    // A position, its turns, how many of them precede the line, and what that shows for the side that begins it.
    const std::vector<std::tuple<const char*, const char*, std::size_t, std::string>> cases{
        {"", "d6 a1 f4 e3 f6 b6 f2xa1", 4,
         "White threatens two mills at once with f6, on b6 and f2, and takes a stone with f2xa1"},
        {"", "d6 a1 f4 g1 f6 d1xf6", 4, ""},
        {"", "d6 a1 f4 e3 f6 b6", 4, ""},  // neither threat is carried out
        {"", "d6 a1 f6 g1 b6xa1", 4, "White takes a stone with b6xa1"},
        {"", "d6 a1 f6 g1 c3 e5 b6xe5 d1xc3", 6, ""},
        {"", "d6 a1 f6 g1 c3 e5 b6xe5", 6, ""},  // the line stops before the mill in return
        {running, "d7-d6xc3 c4-c5 d6-d7xc5", 0,
         "White has a running mill between d7 and d6, and takes 2 stones, starting with d7-d6xc3"},
        {running, "d7-d6xc3 c4-c5 a7-a4", 0, "White takes a stone with d7-d6xc3"},
        {crowded, "d2-d1", 0, "White wins by a blockade: after d2-d1, Black cannot move"},
        {crowded, "c5-d5 g1-d1 d5-c5", 0, "White leaves Black only one turn after d5-c5"},
        {four_each, "g4-g7xb2 f4-a1", 1, "Black is down to three stones and flies, with f4-a1"},
        {four_each, "g4-g7xb2 f4-g4", 1, ""},
        {"", "d6 a1 f4 g1", 0, "White hems Black in: the line ends with 8 ways to slide against 4"},
        {"", "d6 a1 f4 d2", 0, ""},
        {"WW.W..../...B..B./..B...W. w 0 0 49", "c3-c4", 1,
         "Black gets a draw, as too many turns have passed without a mill"},
    };
    for (const auto& [position, turns, first, shown] : cases) {
        const Game game = test::game_from(position, turns);
        EXPECT_EQ(motif_text(find_motifs(game, first, game.history()[first].position.side()), {}), shown) << turns;
    }
}

TEST(Motifs, EveryClaimHoldsInRandomLines) {
    std::mt19937_64 random{1};
    int claims = 0;
    for (int round = 0; round < 300; ++round) {
        Game game = test::random_game(random, 10 + round % 90);
        const std::size_t start = game.moves().size() - std::min<std::size_t>(game.moves().size(), 10);
        const std::vector<Move> line{game.moves().begin() + static_cast<std::ptrdiff_t>(start), game.moves().end()};
        const Position before = game.history()[start].position;
        const Side gainer = round % 2 == 0 ? Side::white : Side::black;
        const Demonstration shown = find_motifs(game, start, gainer);
        ASSERT_TRUE(std::equal(shown.moves.begin(), shown.moves.end(), line.begin()));
        take_back_to(game, start + shown.moves.size());
        for (const Motif& motif : shown.motifs) {
            EXPECT_TRUE(std::ranges::count(shown.moves, motif.move) > 0);
            if (motif.kind != Motif::Kind::stone_lost) continue;
            ++claims;
            EXPECT_EQ(motif.count, before.total(other(gainer)) - game.position().total(other(gainer)));
            EXPECT_GT(motif.count, before.total(gainer) - game.position().total(gainer));
        }
    }
    EXPECT_GT(claims, 10);
}

class Coaching : public ShellTest {
protected:
    std::vector<Puzzle> from_built_in(PuzzleSelection selection, const Rules& rules = {}) {
        selection.most_stones = 7;
        return puzzles_from_tables(selection, rules, no_tables);
    }

    tables::TablebaseCache no_tables{""};
    SearchControl control;
    Analyser analyser{{.depth = 4}, 1, no_tables, &control};
};

TEST_F(Coaching, AHintSaysWhatTheTurnDoes) {
    const Hint block = find_hint(analyser, test::game_from(blunder_setup));
    EXPECT_EQ(to_text(block.move.to), "g7");
    EXPECT_TRUE(hint_reason(block, {}).starts_with("That stops a mill.")) << hint_reason(block, {});
    EXPECT_EQ(hint_reason(find_hint(analyser, test::game_from(blunder_setup, "b2-d2")), {}), "That wins the game.");

    const Hint fork = find_hint(analyser, test::game_from("..BW..W./...BWWW./.....B.. w 0 0 0"));
    EXPECT_TRUE(hint_reason(fork, play_colours).starts_with("With best play Blue threatens two mills at once"));
}

TEST_F(Coaching, AfterAMillOnlyTheCaptureIsSought) {
    const Game game = test::game_from("", "d6 a1 f6 g1");
    const Hint hint = find_hint(analyser, game, *parse_move("b6"));
    EXPECT_EQ(to_text(hint.move.to), "b6");
    EXPECT_TRUE(hint.move.is_capture());
    EXPECT_EQ(hint.purpose, Hint::Purpose::stops_mill);
}

TEST_F(Coaching, AReviewAndASearchForPuzzlesCanBeStopped) {
    std::mt19937_64 random{1};
    int turns = 0;
    analyser.analyse_turns(test::random_game(random, 30), {}, [&](const Finding&) { control.stop = ++turns == 3; });
    EXPECT_EQ(turns, 3);

    control.stop = false;
    const auto stop = [&](const Puzzle&) { control.stop = true; };
    EXPECT_EQ(puzzles_from_tables({.most_stones = 6}, {}, no_tables, stop, &control).size(), 1U);
}

TEST_F(Coaching, AStopEndsASearchWithoutALimit) {
    Analyser endless{{}, 1, no_tables, &control};
    control.checkpoint = [&] { control.stop = true; };
    const Game game = test::game_from("", "d6 a1 f4 g1", test::lasker_rules);
    endless.analyse_turns(game, {}, [](const Finding&) { ADD_FAILURE() << "a stopped finding was handed on"; });
    EXPECT_TRUE(endless.is_stopped());
}

TEST_F(Coaching, PuzzlesFromTheTablesHaveExactlyOneSolution) {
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

TEST_F(Coaching, ASeedRepeatsPuzzlesAndTheirFileReadsBack) {
    const auto written = [&](std::uint64_t seed) {
        const Puzzle puzzle =
            from_built_in({.count = 1, .seed = seed, .difficulty = Difficulty::easy}, test::twelve_rules).at(0);
        return to_pgn({puzzle, play_colours, "a game"}, 1);
    };
    const std::string text = written(7);
    EXPECT_EQ(written(7), text);
    EXPECT_NE(written(8), text);
    EXPECT_TRUE(contains(text, "{Blue to move and win.}")) << text;
    EXPECT_EQ(to_pgn(*puzzle_in(*read_entries(text).at(0).record), 1), text);
    EXPECT_TRUE(contains(puzzle_in(*read_entries("1. d6 *").at(0).record).error().message, "a puzzle needs"));
}

TEST_F(Coaching, PuzzlesFromAGameAreThePlayersOwnMissedTurns) {
    const Puzzle known = from_built_in({.count = 1, .goal = Verdict::win}).at(0);
    const MoveList moves = known.game.legal_moves();
    const std::string right = to_text(known.line.front());
    const Move wrong = moves[moves[0] == known.line.front() ? 1 : 0];
    const std::string game = "[White \"Anna\"]\n[Black \"Ben\"]\n[Colours \"Blue White\"]\n[FEN \"" +
                             to_text(known.game.start()) + "\"]\n1. ";
    EXPECT_EQ(shell("merel puzzles in --nodes 1000 --player anna", game + to_text(wrong)), 0) << err;
    for (const std::string& part :
         {right + " $1", "Anna - Ben, where 1. " + to_text(wrong), std::string{"Blue to move"}}) {
        EXPECT_TRUE(contains(out, part)) << out;
    }
    shell("merel puzzles in --nodes 1000 --player Ben", game + to_text(wrong));
    EXPECT_TRUE(contains(err, "Found 0 mistakes in 1 game")) << err;
    shell("merel puzzles in --nodes 1000", game + right);
    EXPECT_TRUE(contains(err, "There is no puzzle")) << err;

    EXPECT_TRUE(puzzle_from_turn({}, analyser.analyse(known.game, wrong), analyser));
}

TEST_F(Coaching, APuzzleHasOneSolutionAndIsGradedByHowFarOneMustLook) {
    const Puzzle two_threats =
        make_puzzle({}, test::game_from("..BW..W./...BWWW./.....B.. w 0 0 0").current(), analyser).value();
    EXPECT_EQ(two_threats.line.size(), 3U);
    EXPECT_EQ(two_threats.difficulty, Difficulty::easy);
    // The mill on g7 wins with any capture.
    EXPECT_FALSE(make_puzzle({}, test::game_from("WW.W..../...B..B./..B...W. w 0 0 0").current(), analyser));
    EXPECT_FALSE(make_puzzle({}, {}, analyser));
}

}  // namespace
}  // namespace merel::analyse
