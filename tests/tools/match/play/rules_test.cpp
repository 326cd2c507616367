// The engines, the openings and the report are all of the match's game.
#include "tests/tools/match/support.hpp"

namespace merel::match {
namespace {

using MatchRules = MatchFixture;

TEST_F(MatchRules, AnEngineIsToldEveryRuleWhateverItsOwnDefaults) {
    for (const std::string dialect : {"uci", "ugi", "gbgp", "sanmill"}) {
        for (const Rules& rules : {Rules{}, test::lasker_rules, Rules{false, 0, true, Variant::twelve}}) {
            SCOPED_TRACE(dialect + " " + std::string{to_text(rules.variant)});
            const client::EngineSpec spec{
                .program = {test::merel_program(), flags_of("--variant twelve --full-board draw")},
                .protocol = *client::parse_protocol(dialect),
                .options = {{"Hash", "1"}}};
            client::Client engine{spec, rules};
            EXPECT_EQ(engine.warnings(), Strings{});
            for (const RuleField& rule : rule_table) EXPECT_EQ(engine.option_value(rule.name), rule.text(rules));
            // Only with diagonals does d5-c5 close a mill.
            const Game game = test::game_from("W..B..W./W...B.../.W...B.. w 0 0 0", "", rules);
            const Move move = engine.play(game, {.depth = 2}).move;
            EXPECT_EQ(move.is_capture(), rules.variant == Variant::twelve);
        }
    }
}

TEST_F(MatchRules, AnEngineWithoutAnOptionForTheGameIsNotPlayed) {
    const Strings call = mock("a") + mock("b") + flags_of("-each depth=1 -variant lasker");
    EXPECT_TRUE(has_text(error_from([&] { return run(call); }), "so it does not play Lasker Morris"));
}

TEST_F(MatchRules, AnOptionThatDoesNotTakeGetsAWarning) {
    const std::string warnings =
        run(merel_engine("a", "option.TablePath=" + path("absent") + " option.Level=strong option.Threads=0") +
            mock("b") + flags_of("option.Hash=99 option.Flying=false seedoption=Seed") +
            flags_of("-each depth=1 -maxmoves 1 -rounds 1"))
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
    test::write_file(path("games.pgn"), game);
    EXPECT_TRUE(has_text(run({"-report", path("games.pgn"), "-variant", "twelve"}).results, "Games: 1,"));
    EXPECT_TRUE(has_text(error_from([&] { return run({"-report", path("games.pgn")}); }), "no finished game"));

    const Strings copy{"-openings", "file=" + path("games.pgn"), "-openingsout", "file=" + path("book.pgn")};
    EXPECT_TRUE(run(copy + flags_of("-variant twelve -input-format pgn")).succeeded);
    EXPECT_EQ(games("book.pgn").at(0).game.rules(), test::twelve_rules);
    test::write_file(path("games.pgn"), "[Variant \"Lasker Morris\"]\n\n1. d6 *\n");
    EXPECT_TRUE(has_text(error_from([&] { return run(copy); }), "is one of Lasker Morris"));
}

}  // namespace
}  // namespace merel::match
