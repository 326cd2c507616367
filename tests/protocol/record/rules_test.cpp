#include <fmt/format.h>
#include <gmock/gmock.h>

#include "protocol/notation/foreign_position.hpp"
#include "protocol/record/pgn_writer.hpp"
#include "protocol/record/tags.hpp"
#include "tests/protocol/record/outline.hpp"
#include "tests/support/fixtures.hpp"

namespace merel {
namespace {

using namespace std::string_literals;

Game only_game_in(std::string_view text, const Rules& rules = {}) {
    const std::vector<Entry> entries = read_entries(text, rules);
    if (entries.size() != 1 || !entries[0].record) throw std::runtime_error{first_fault(text)};
    return entries[0].record->game;
}

}  // namespace

TEST(VariantRecords, GamesComeBackAsTheyWereWritten) {
    std::mt19937_64 random{1};
    std::vector<Game> games;
    std::string file;
    for (const Rules& rules :
         {Rules{}, Rules{.flying = false}, test::lasker_rules, test::twelve_rules, test::drawing_twelve_rules}) {
        for (int trial = 0; trial < 10; ++trial) {
            const Game whole = test::random_game(random, 15 * trial, rules);
            const std::size_t first = trial % 2 == 0 ? 0 : whole.moves().size() / 3;
            Game& game = games.emplace_back(rules, whole.history()[first]);
            for (const Move move : std::span{whole.moves()}.subspan(first)) game.play(move);
            file += to_pgn({.game = game, .tags = {{"Variant", "Custom"}}});
            const merel::Setup& setup = game.start();
            ASSERT_TRUE(*parse_any_position(to_sanmill_fen(setup, {}, rules.variant), rules.variant) == setup);
        }
    }
    const auto entries = read_entries(file);
    ASSERT_EQ(entries.size(), games.size());
    for (std::size_t index = 0; index < games.size(); ++index) {
        EXPECT_EQ(entries[index].record->game.history(), games[index].history());
        EXPECT_EQ(entries[index].record->game.rules(), games[index].rules());
    }
}

TEST(VariantRecords, TheTagsMayComeInAnyOrder) {
    const std::string variant = "[Variant \"Twelve Men's Morris\"]\n";
    for (const std::string fen :
         {"[FEN \"W......./WB....../.B...... w 10 10 0\"]\n", "[FEN \"w:wa7,b6:bd6,d5:3\"]\n"}) {
        for (const std::string& tags : {fen + variant, variant + fen}) {
            EXPECT_EQ(only_game_in(tags + "1. c5xd5 *").position().hands(), 19) << tags;
        }
    }
    EXPECT_THAT(first_fault("[FEN \"W......./WB....../.B...... w 10 10 0\"]\n1. c5xd5 *"),
                testing::HasSubstr("in the FEN tag, White's hand"));
}

TEST(VariantRecords, TheGameMayStandUnderOtherNames) {
    for (const char* text :
         {R"({"variant":{"name":"twelve"},"moves":["a7","d7"]})", R"({"game":"twelve","moves":["a7","d7"]})",
          "game,moves\ntwelve,a7 d7\n", "game_type,moves\n12mm,a7 d7\n", "[Game \"Twelve Men's Morris\"]\n1. a7 d7",
          "Variant,twelve\nFlying,true\nMove,White,Black\n1,a7,d7\n"}) {
        EXPECT_EQ(only_game_in(text).rules().variant, Variant::twelve) << text;
    }
    EXPECT_EQ(only_game_in("game,moves\n12,a7 d7\n").rules().variant, Variant::nine);
    EXPECT_FALSE(only_game_in("moves,can_fly\na7 d7,no\n").rules().flying);
    EXPECT_TRUE(only_game_in("moves,flying\na7 d7,None\n").rules().flying);
}

TEST(VariantRecords, RulesThatAreStoredByColumnAreRefused) {
    for (const std::string& text :
         {R"({"position":{"0":")" + mill_position + R"("},"flying":{"0":false}})",
          R"({"columns":["position","flying"],"data":[[")" + mill_position + R"(",false]]})",
          R"({"moves":{"0":"a7 d7"},"variant":{"0":"twelve"}})"s, R"({"moves":["a7 d7 g7"],"flying":[false]})"s}) {
        EXPECT_THAT(first_fault(text), testing::HasSubstr("an object of its own")) << text;
    }
}

TEST(VariantRecords, ATagComesBeforeTheGivenRules) {
    EXPECT_EQ(only_game_in("[Variant \"Nine Men's Morris\"]\n1. d6", test::twelve_rules).rules().variant,
              Variant::nine);
    EXPECT_EQ(only_game_in("[Variant \"Custom\"]\n1. d6", test::twelve_rules).rules().variant, Variant::twelve);
    EXPECT_EQ(only_game_in("[Variant \"lasker_morris\"]\n1. d6").rules().variant, Variant::lasker);
}

TEST(VariantRecords, ListsAndTablesTakeTheGame) {
    const std::string position = "W......./B......./........ b 9 3 0";
    EXPECT_EQ(to_text(only_game_in(position, test::lasker_rules).start()), position);
    EXPECT_EQ(to_text(only_game_in("position,variant\n" + position + ",lasker\n").start()), position);
    EXPECT_EQ(to_text(only_game_in(R"({"variant":"lasker","position":")" + position + "\"}").start()), position);
    EXPECT_THAT(first_fault("position,variant\n" + position + ",russian\n"), testing::HasSubstr("variant 'russian'"));
    EXPECT_TRUE(only_game_in("position startpos moves d6", test::twelve_rules).has_usual_start());
    EXPECT_EQ(only_game_in("d6 f4 d6-d5", test::lasker_rules).moves().size(), 3U);
}

TEST(VariantRecords, SanmillsSettingsChooseTheGame) {
    EXPECT_TRUE(
        only_game_in("PiecesCount = 12\nHasDiagonalLines = true\nBoardFullAction = 4\n1. d6 f4").rules() ==
        (Rules{.no_mill_limit = 100, .count_placements = false, .variant = Variant::twelve, .full_board_draws = true}));
    EXPECT_THAT(first_fault("PiecesCount = 11\nHasDiagonalLines = true\n1. d6 f4"),
                testing::HasSubstr("PiecesCount '11'"));
}

TEST(VariantRecords, AScriptForTheEngineChoosesItsGame) {
    for (const std::string option : {"name UCI_Variant value twelve", "name TwelveMensMorris value true"}) {
        EXPECT_EQ(only_game_in("setoption " + option + "\nposition startpos moves d6\n").rules().variant,
                  Variant::twelve);
    }
}

TEST(VariantRecords, MorabarabaIsTwelveMenWithANote) {
    const std::string text = "[Variant \"Morabaraba\"]\n1. d6 f4 *";
    EXPECT_TRUE(only_game_in(text).rules() == test::drawing_twelve_rules);
    EXPECT_EQ(outline(text), "d6 f4 | ?1");
}

TEST(VariantRecords, MorabarabaKeepsItsNameAndItsShortEnding) {
    const Record record = *read_entries("variant,position\nmorabaraba,...B...W/.B....../W.W....B b 0 0 0").at(0).record;
    EXPECT_EQ(record.game.rules().no_mill_limit, 10);
    EXPECT_TRUE(is_morabaraba(*read_entries(to_pgn(record)).at(0).record));
}

TEST(RecordRules, SanmillsApplyUnlessATagOrAFlagSaysOtherwise) {
    const Rules sanmill{.no_mill_limit = 100, .count_placements = false};
    const std::string fen = to_sanmill_fen(merel::Setup{});
    for (const std::string& text :
         {"[Event \"Sanmill-Game\"]\n1. d6"s, "[Site \"Sanmill\"]\n1. d6"s, "SkillLevel = 7\n1. d6"s,
          "PiecesCount = 9\nEndgameNMoveRule = 100\nname,moves\none,d6"s, "1. (2,1)"s, fen,
          "[FEN \"" + fen + "\"]\n1. d6"}) {
        EXPECT_EQ(only_game_in(text).rules(), sanmill) << text;
        ReadOptions options{Rules{}};
        options.chosen.insert(no_mill_rule);
        EXPECT_EQ(read_entries(text, options).at(0).record->game.rules(), Rules{.count_placements = false}) << text;
    }
    EXPECT_EQ(
        only_game_in("[NMoveRule \"60\"]\n[Site \"Sanmill\"]\n1. d6", {.no_mill_limit = 70}).rules().no_mill_limit, 60);
    EXPECT_EQ(only_game_in(to_pgn({.tags = {{"Site", "Sanmill"}}})).rules(), Rules{});
}

TEST(RecordRules, ABlockOfSettingsHoldsUntilTheNext) {
    const auto entries = read_entries(
        "NMoveRule = 60\nMayFly = false\n1. d6\n1. f4\nMayRemoveMultiple = true\n1. d6\nShuffling = true\n\n1. d6");
    ASSERT_EQ(entries.size(), 4U);
    EXPECT_EQ(entries[1].record->game.rules(),
              (Rules{.flying = false, .no_mill_limit = 60, .count_placements = false}));
    EXPECT_FALSE(entries[2].record);
    EXPECT_TRUE(entries[3].record->game.rules().flying);
}

TEST(RecordRules, CustomNeedsAVariantUnlessMerelWroteIt) {
    const std::string text = "[Variant \"Custom\"]\n1. d6";
    EXPECT_THAT(first_fault(text), testing::HasSubstr("--variant"));
    ReadOptions options{Rules{}};
    options.chosen.insert(variant_rule);
    EXPECT_THAT(to_pgn(*read_entries(text, options).at(0).record),
                testing::HasSubstr("[Variant \"Nine Men's Morris\"]"));
    EXPECT_EQ(only_game_in("[Flying \"true\"]\n[NMoveRule \"50\"]\n[CountPlacements \"true\"]\n" + text).rules(),
              Rules{});
}

TEST(RecordRules, OneThatMerelDoesNotPlayIsRefusedByNameWhereverItStands) {
    const std::vector<Tag> rules{{"EndgameNMoveRule", "10"},
                                 {"ThreefoldRepetitionRule", "false"},
                                 {"MayRemoveMultiple", "true"},
                                 {"EnableLeapCapture", "true"},
                                 {"MaxPlies", "200"}};
    for (const auto& [name, value] : rules) {
        for (const char* form : {"{} = {}\n1. d6", "{}: {}\n1. d6", "setoption name {} value {}\n1. d6",
                                 "[{} \"{}\"]\n1. d6", "{},moves\n{},d6", R"({{"{}":{},"moves":"d6"}})",
                                 R"({{"rules":{{"{}":{}}},"games":[{{"moves":"d6"}}]}})"}) {
            const std::string text = fmt::format(fmt::runtime(form), name, value);
            EXPECT_THAT(to_lower(first_fault(text)),
                        testing::HasSubstr(to_lower(name.starts_with("Enable") ? name.substr(6) : name)))
                << text;
        }
    }
    EXPECT_THAT(first_fault("EndgameNMoveRule = 10\nOneTimeUseMill = true\n1. d6"),
                testing::ContainsRegex("Endgame.*OneTime"));
    EXPECT_THAT(first_fault(R"({"rules":{"huffing":true},"moves":"d6"})"), testing::HasSubstr("huffing"));
    EXPECT_THAT(first_fault("[GameType \"70,1\"]\n[Site \"PlayOK\"]\n1. 5"), testing::HasSubstr("70,1"));
}

TEST(RecordRules, AValueThatIsNotGivenChangesNothing) {
    for (const char* text :
         {R"({"moves":"d6","flying":NaN,"no_mill_limit":null})", "moves,flying,variant,no_mill_limit\nd6,nan,,#N/A"}) {
        EXPECT_EQ(only_game_in(text).rules(), Rules{}) << text;
    }
    EXPECT_EQ(only_game_in("moves,flying,no_mill_limit\nd6,0.0,100.0").rules(),
              (Rules{.flying = false, .no_mill_limit = 100}));
    EXPECT_THAT(first_fault("moves,no_mill_limit\nd6,1.000"), testing::HasSubstr("'1.000'"));
}

TEST(VariantRecords, AnUnnamedGameIsToldWhereItWouldBeLegal) {
    EXPECT_THAT(first_fault("1. d6 f4 2. d6-d5"), testing::HasSubstr("legal in Lasker Morris"));
    EXPECT_THAT(first_fault("1. a7 d6 2. b6 d5 3. c5xd5"), testing::HasSubstr("legal in Twelve Men's Morris"));
}

}  // namespace merel
