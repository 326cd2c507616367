// The engines, the openings and the report are all of the match's game.
#include "tests/tools/match/support.hpp"

namespace merel::match {
namespace {

using MatchRules = MatchFixture;

TEST_F(MatchRules, AnEngineIsToldEveryRuleWhateverItsOwnDefaults) {
    for (const std::string dialect : {"uci", "ugi", "gbgp", "sanmill"}) {
        for (const Rules& rules : {Rules{}, test::lasker_rules, Rules{false, 0, true, Variant::twelve}}) {
            SCOPED_TRACE(dialect + " " + std::string{to_text(rules.variant)});
            const client::EngineSpec spec{.program = {"merel", {"--variant", "twelve", "--full-board", "draw"}},
                                          .dialect = *find_dialect(dialect),
                                          .options = {{"Hash", "1"}}};
            client::Client engine{spec, rules};
            EXPECT_EQ(engine.warnings(), Strings{});
            Rules told = rules;
            told.endgame_limit = 0;
            for (const RuleField& rule : rule_table) EXPECT_EQ(engine.option_value(rule.name), rule.text(told));
            // Only with diagonals does d5-c5 close a mill.
            const Game game = test::game_from("W..B..W./W...B.../.W...B.. w 0 0 0", "", rules);
            const Move move = engine.play(game, {.depth = 2}).move;
            EXPECT_EQ(move.is_capture(), rules.variant == Variant::twelve);
        }
    }
}

TEST_F(MatchRules, AnEngineWithoutAnOptionForTheGameIsNotPlayed) {
    EXPECT_TRUE(has_text(refusal(short_match + "-variant lasker"), "so it does not play Lasker Morris"));
}

TEST_F(MatchRules, AnOptionThatDoesNotTakeGetsAWarning) {
    const std::string warnings =
        run("-engine cmd=merel name=a option.Hash=1 option.TablePath=absent option.Level=strong option.Threads=0" +
            mock("b") + "option.Hash=99 option.Flying=false seedoption=Seed -each depth=1 -maxmoves 1 -rounds 1")
            .progress;
    for (const char* warning :
         {"a complains of its options: TablePath", "a does not list 'strong' as a value of Level",
          "a complains of its options: error: Threads must be", "b does not list '99' as a value of Hash",
          "b has options for other rules", "b doesn't have option Seed"}) {
        EXPECT_TRUE(has_text(warnings, warning));
    }
}

TEST_F(MatchRules, FlagsSayWhatUntaggedGamesAreOf) {
    const std::string game = "[White \"a\"]\n[Black \"b\"]\n\n1. a7 d1 2. b6 f4 3. c5xd1 1-0\n";
    write_file("games.pgn", game);
    EXPECT_TRUE(has_text(run("-report games.pgn -variant twelve").results, "Games: 1,"));
    EXPECT_TRUE(has_text(refusal("-report games.pgn"), "no finished game"));

    const std::string copy = "-openings file=games.pgn -openingsout file=book.pgn ";
    EXPECT_TRUE(run(copy + "-variant twelve -input-format pgn").succeeded);
    EXPECT_EQ(games("book.pgn").at(0).game.rules(), test::twelve_rules);
    write_file("games.pgn", "[Variant \"Lasker Morris\"]\n\n1. d6 *\n");
    EXPECT_TRUE(has_text(error_from([&] { return run(copy); }), "is one of Lasker Morris"));
}

}  // namespace
}  // namespace merel::match
