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
    for (const Rules& rules : {Rules{}, Rules{.flying = false}, test::lasker_rules, test::twelve_rules,
                               test::drawing_twelve_rules, test::morabaraba_rules,
                               Rules{.variant = Variant::twelve,
                               .double_mill_takes_two = true,
                               .take_from_mills = TakeFromMills::never,
                               .endgame_limit = 20,
                               .repetitions = 2,
                               .max_plies = 99}}) {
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

TEST(VariantRecords, SanmillsSettingsChooseMorabaraba) {
    const std::string game = "PiecesCount = 12\nHasDiagonalLines = true\nRestrictRepeatedMillsFormation = true\n";
    EXPECT_EQ(only_game_in(game + "BoardFullAction = 4\nEndgameNMoveRule = 10\n1. d6 f4").rules().normalised(),
              (Rules{.no_mill_limit = 100, .count_placements = false, .variant = Variant::morabaraba}));
    EXPECT_THAT(first_fault(game + "1. d6 f4"), testing::HasSubstr("BoardFullAction 4"));
}

TEST(VariantRecords, ABanStandsInEveryFormOfPosition) {
    const merel::Setup barred = test::game_from(test::running_mill, "d6-d5xe3 a1-a4", test::morabaraba_rules).current();
    const std::string own = "....B..B/W.W..BB./WWW..... w 0 0 1 ban:d5-d6";
    const std::string sanmill = "OO*****O/*O**@@*O/***@**@* w m s 5 0 4 0 0 0 16 8 0 0 0 1 13";
    EXPECT_EQ(to_text(barred), own);
    EXPECT_EQ(to_sanmill_fen(barred, {}, Variant::morabaraba), sanmill);
    for (const std::string& text :
         {own, own + " # a remark", "label: " + own, "position,id\n" + own + ",7", "[FEN \"" + own + "\"]\n*", sanmill,
          "OO*****O/*O**@@*O/***@**@* w m s 5 0 4 0 0 0 8 0 -1 -1 0 1 13 ids:nodes"s}) {
        EXPECT_EQ(to_text(only_game_in(text, test::morabaraba_rules).start()), own) << text;
    }
    EXPECT_THAT(first_fault(own), testing::HasSubstr("only Morabaraba"));
    EXPECT_THAT(parse_setup(own + " ban:g1-g4", Variant::morabaraba).error().message,
                testing::HasSubstr("cannot be barred"));
    EXPECT_THAT(parse_setup(own + " ban:d5-d6", Variant::morabaraba).error().message,
                testing::HasSubstr("two barred turns"));
}

TEST(VariantRecords, ABarredTurnIsRefusedUnlessMerelOncePlayedIt) {
    const std::string record =
        fmt::format("[Variant \"Morabaraba\"]\n[FEN \"{}\"]\n1. d6-d5xe3 a1-a4 2. d5-d6xa4", test::running_mill);
    EXPECT_THAT(first_fault(record), testing::HasSubstr("straight back"));
    const Game stored = only_game_in("[CountPlacements \"true\"]\n[FullBoard \"draw\"]\n" + record);
    EXPECT_EQ(stored.rules(), test::drawing_twelve_rules);
    EXPECT_EQ(stored.moves().size(), 3U);
    EXPECT_THAT(first_fault("[CountPlacements \"true\"]\n[FullBoard \"draw\"]\n[MaxPlies \"9\"]\n" + record),
                testing::HasSubstr("straight back"));
}

TEST(VariantRecords, TwoCapturesMayStandApart) {
    const std::string record = fmt::format("[FEN \"{}\"]\n1. f6 xe3 xa1 a7", test::double_mill);
    EXPECT_EQ(to_text(only_game_in(record, {.double_mill_takes_two = true}).moves()), "f6xe3xa1 a7");
    EXPECT_THAT(first_fault(record), testing::HasSubstr("DoubleMill"));
    const std::string sheet = fmt::format("ply,position,to,capture,second_capture\n1,{},f6,e3,a1\n", test::double_mill);
    EXPECT_EQ(to_text(only_game_in(sheet, {.double_mill_takes_two = true}).moves()), "f6xe3xa1");
    EXPECT_EQ(only_game_in("ply,move,double_mill\n1,d6,two\n2,f4,Two\n").moves().size(), 2U);
}

TEST(VariantRecords, MerelsOwnKeepTheirUsualHouseRules) {
    const Rules flags{.double_mill_takes_two = true, .max_plies = 4};
    EXPECT_EQ(only_game_in(to_pgn({}), flags).rules(), Rules{});
    EXPECT_EQ(only_game_in("[Flying \"true\"]\n1. d6", flags).rules(), flags);
    EXPECT_EQ(only_game_in("endgame_limit,moves\n-1.0,d6", {.endgame_limit = 5}).rules(), Rules{});
}

TEST(VariantRecords, SettingsOverruleTheGameOfTheFlags) {
    EXPECT_EQ(only_game_in("PiecesCount = 9\n1. d6", test::morabaraba_rules).rules().variant, Variant::nine);
    EXPECT_EQ(only_game_in("UCI_Variant = morabaraba\nTwelveMensMorris = true\n1. d6").rules().variant,
              Variant::morabaraba);
}

TEST(RecordRules, SanmillsApplyUnlessATagOrAFlagSaysOtherwise) {
    const Rules sanmill{.no_mill_limit = 100, .count_placements = false};
    const std::string fen = to_sanmill_fen(merel::Setup{});
    for (const std::string& text :
         {"[Event \"Sanmill-Game\"]\n1. d6"s, "[Site \"Sanmill\"]\n1. d6"s, "SkillLevel = 7\n1. d6"s,
          "PiecesCount = 9\nEndgameNMoveRule = 100\nname,moves\none,d6"s, "1. (2,1)"s, fen,
          "[FEN \"" + fen + "\"]\n1. d6"}) {
        EXPECT_EQ(only_game_in(text).rules().normalised(), sanmill) << text;
        ReadOptions options{Rules{}};
        options.chosen.insert(no_mill_rule);
        EXPECT_EQ(read_entries(text, options).at(0).record->game.rules().normalised(), Rules{.count_placements = false})
            << text;
    }
    EXPECT_EQ(
        only_game_in("[NMoveRule \"60\"]\n[Site \"Sanmill\"]\n1. d6", {.no_mill_limit = 70}).rules().no_mill_limit, 60);
    EXPECT_EQ(only_game_in(to_pgn({.tags = {{"Site", "Sanmill"}}})).rules(), Rules{});
}

TEST(RecordRules, ABlockOfSettingsHoldsUntilTheNext) {
    const auto entries = read_entries(
        "NMoveRule = 60\nMayFly = false\n1. d6\n1. f4\nOneTimeUseMill = true\n1. d6\nShuffling = true\n\n1. d6");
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

TEST(RecordRules, EachIsObeyedOrRefusedByNameWhereverItStands) {
    const std::vector<std::tuple<std::string, std::string, const RuleField*, std::string>> rules{
        {"EndgameNMoveRule", "10", &endgame_rule, "10"},
        {"ThreefoldRepetitionRule", "false", &repetitions_rule, "0"},
        {"MayRemoveMultiple", "true", &double_mill_rule, "two"},
        {"MayRemoveFromMillsAlways", "true", &taking_rule, "always"},
        {"MaxPlies", "200", &max_plies_rule, "200"},
        {"EnableLeapCapture", "true", nullptr, "LeapCapture"}};
    for (const auto& [name, value, rule, meant] : rules) {
        for (const char* form : {"{} = {}\n1. d6", "{}: {}\n1. d6", "setoption name {} value {}\n1. d6",
                                 "[{} \"{}\"]\n1. d6", "{},moves\n{},d6", R"({{"{}":{},"moves":"d6"}})",
                                 R"({{"rules":{{"{}":{}}},"games":[{{"moves":"d6"}}]}})"}) {
            const std::string text = fmt::format(fmt::runtime(form), name, value);
            EXPECT_THAT(rule != nullptr ? rule->text(only_game_in(text).rules()) : first_fault(text),
                        testing::HasSubstr(meant))
                << text;
        }
    }
    EXPECT_THAT(first_fault("FlyPieceCount = 4\nOneTimeUseMill = true\n1. d6"),
                testing::ContainsRegex("FlyPiece.*OneTime"));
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
