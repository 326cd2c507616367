#include "tests/tools/match/support.hpp"

namespace merel::match {
namespace {

client::SearchInfo info_of(const Dialect& dialect, std::string_view text, Side mover = Side::black) {
    client::SearchInfo info;
    client::read_info(dialect, split_words(text), mover, info);
    return info;
}

TEST(ClientSpelling, WritesPositionsInEachDialect) {
    const Game played = test::game_from("", "d6 a7 g1 e3 b6 c4 f6xe3");
    const Game set_up{{}, played.current()};
    EXPECT_EQ(client::position_command(uci_dialect, Game{}), "position startpos");
    EXPECT_EQ(client::position_command(ugi_dialect, played), "position startpos moves d6 a7 g1 e3 b6 c4 f6xe3");
    EXPECT_EQ(client::position_command(sanmill_dialect, played), "position startpos moves d6 a7 g1 e3 b6 c4 f6 xe3");
    EXPECT_EQ(client::position_command(uci_dialect, set_up), "position fen B...W.../WWW...../.......B b 5 6 0");
    EXPECT_TRUE(client::position_command(gbgp_dialect, set_up).starts_with("position pos b:w"));
    EXPECT_EQ(client::position_command(sanmill_dialect, set_up),
              "position fen ******@*/OO*****O/***O***@ b p p 4 5 2 6 0 0 0 0 0 0 0 0 4");
}

TEST(ClientSpelling, ScoresBecomeTheMoversAndAHundredToAStone) {
    using client::ReportedScore;
    EXPECT_EQ(info_of(uci_dialect, "score cp -35").score, (ReportedScore{-35}));
    EXPECT_EQ(info_of(uci_dialect, "score mate 3").score, (ReportedScore{3, true}));
    EXPECT_EQ(info_of(ugi_dialect, "score mate 5").score, (ReportedScore{3, true}));
    EXPECT_EQ(info_of(ugi_dialect, "score mate -4").score, (ReportedScore{-2, true}));
    EXPECT_EQ(info_of(gbgp_dialect, "score eval 8").score, (ReportedScore{-80}));
    EXPECT_EQ(info_of(gbgp_dialect, "score win -2").score, (ReportedScore{2, true}));
    EXPECT_EQ(info_of(sanmill_dialect, "score -5").score, (ReportedScore{100}));
    EXPECT_EQ(info_of(sanmill_dialect, "depth 30 score cp -5", Side::white).score, (ReportedScore{-100}));
    EXPECT_EQ(info_of(sanmill_dialect, "score 100").score, std::nullopt);
}

TEST(ClientSpelling, SkipsWhatItCannotUse) {
    for (const char* text : {"", "score", "score cp", "score cp 99999999999999999999", "depth", "depth x multipv",
                             "string depth 4 score cp 1", "depth 4 multipv 2 score cp 1"}) {
        EXPECT_EQ(info_of(uci_dialect, text).score, std::nullopt) << text;
        EXPECT_EQ(info_of(uci_dialect, text).depth, 0) << text;
    }
    const auto info = info_of(uci_dialect, "depth 7 pv d6 f4 nodes 12");
    EXPECT_EQ(info.pv, "d6 f4");
    EXPECT_EQ(info.nodes, 12);
}

struct Dialogue {
    explicit Dialogue(const client::EngineSpec& spec, const Rules& rules = {})
        : engine{spec, rules, {.tap = [this](bool is_sent, std::string_view line) {
                     if (is_sent) sent.append(line).push_back('\n');
                 }}} {}
    std::string sent;
    client::Client engine;
};

TEST(ClientDialogue, DrivesSanmillAtFullStrengthAndStopsItOnTime) {
    Dialogue dialogue{mock_spec("await-stop", "sanmill")};
    const client::Allowance allowance{.move_time = Milliseconds{5}, .margin = Milliseconds{60'000}};
    const client::Answer answer = dialogue.engine.play(test::game_from("", "d6 a7 b6 g1"), allowance);
    EXPECT_EQ(to_text(answer.move), "f6xa7");
    EXPECT_GE(answer.capture_time, Milliseconds{5});
    EXPECT_EQ(dialogue.sent,
              "uci\nsetoption name DeveloperMode value false\nsetoption name DrawOnHumanExperience value false\n"
              "setoption name PiecesCount value 9\nsetoption name HasDiagonalLines value false\n"
              "setoption name MayMoveInPlacingPhase value false\n"
              "setoption name RestrictRepeatedMillsFormation value false\nsetoption name BoardFullAction value 0\n"
              "setoption name MayFly value true\nsetoption name NMoveRule value 50\n"
              "setoption name EndgameNMoveRule value 50\nsetoption name Flying value true\nisready\n"
              "setoption name SkillLevel value 30\nsetoption name MoveTime value 60\n"
              "position startpos moves d6 a7 b6 g1\nisready\ngo movetime 5\nstop\n"
              "position startpos moves d6 a7 b6 g1 f6\nisready\ngo movetime 5\nstop\n");
}

TEST(ClientDialogue, MakesSanmillMoveWhenItClaimsADraw) {
    for (const char* habit : {"claim", "over"}) {
        Dialogue dialogue{mock_spec(habit, "sanmill")};
        EXPECT_EQ(to_text(dialogue.engine.play(test::game_from("", "d6 a7 b6 g1"), {.depth = 2}).move), "f6xa7");
        EXPECT_TRUE(has_text(dialogue.sent, "SkillLevel value 2\nsetoption name MoveTime value 0\n"));
    }
}

TEST(ClientDialogue, SetsOptionsAndWarnsOfThoseThatDoNotTake) {
    client::EngineSpec spec = mock_spec();
    spec.options = {{"Hash", "0"}, {"Clear Hash", "true"}, {"Colour", "deep blue"}};
    spec.defaults = {{"TablePath", ""}, {"hash", "9"}};
    const Dialogue dialogue{spec, {.flying = false, .no_mill_limit = 20}};
    EXPECT_EQ(dialogue.sent,
              "uci\nsetoption name Flying value false\nsetoption name Hash value 0\nsetoption name Clear Hash\n"
              "setoption name Colour value deep blue\nisready\n");
    EXPECT_EQ(dialogue.engine.warnings(), (Strings{"has no option NMoveRule, so it does not know that this is 20",
                                                   "does not list '0' as a value of Hash", "doesn't have option Colour",
                                                   "complains of its options: error: too small"}));
    EXPECT_EQ(dialogue.engine.id_name(), "Mock");
}

TEST(ClientDialogue, ToleratesHarmlessHabits) {
    for (const char* habit : {"crlf", "twice", "noisy"}) {
        client::Client engine{mock_spec(habit), {}};
        Game game;
        for (int ply = 0; ply < 2; ++ply) {
            const client::Answer answer = engine.play(game, {.depth = 1});
            EXPECT_EQ(answer.move, game.legal_moves()[0]) << habit;
            EXPECT_EQ(answer.info.depth, 3) << habit;
            game.play(answer.move);
        }
    }
}

using ClientProcess = MatchFixture;

TEST_F(ClientProcess, NeverFallsBackOnAShell) {
    write_file("script", "touch ran\n");
    EXPECT_TRUE(has_text(refusal(short_match + "-engine cmd=script"), "Permission denied"));
    fs::permissions("script", fs::perms::owner_all);
    EXPECT_TRUE(has_text(refusal(short_match + "-engine cmd=./script"), "Exec format error"));
    EXPECT_TRUE(has_text(refusal(short_match + "-engine 'cmd=touch ran'"), "no such program"));
    EXPECT_FALSE(fs::exists("ran"));
}

}  // namespace
}  // namespace merel::match
