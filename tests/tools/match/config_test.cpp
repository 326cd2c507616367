#include "tests/tools/match/support.hpp"
#include "tools/match/referee.hpp"

namespace merel::match {
namespace {

using namespace std::chrono_literals;

Config two_engines(const std::string& more) {
    return config_of("-engine cmd=x/one.exe -engine cmd=two -each depth=1 " + more);
}

TEST(MatchFlags, ReadsTheExampleOfFastchessManual) {
    const Config config = config_of(
        "-engine cmd=Engine1.exe name=Engine1 option.Threads=1 nodes=2000000 "
        "-engine cmd=Engine2.exe name=Engine2 option.Threads=2 nodes=1000000 "
        "-openings file=book.epd format=epd order=random -each tc=300+5 -resign movecount=3 score=600 "
        "-draw movenumber=34 movecount=8 score=20 -sprt elo0=0 elo1=2 alpha=0.05 beta=0.05 "
        "-rounds 100000 -repeat -recover -concurrency 3 -pgnout notation=san nodes=true file=./games/sprt.pgn");
    ASSERT_EQ(config.players.size(), 2);
    EXPECT_EQ(config.players[1].engine.options, (client::OptionValues{{"Threads", "2"}}));
    EXPECT_EQ(limits_text(config.players[1].limits), "300+5 1000000 nodes");
    EXPECT_EQ(config.format.rounds, 100000);
    EXPECT_EQ(config.concurrency, 3);
    EXPECT_TRUE(config.openings.shuffled);
    EXPECT_EQ(config.pgn.file, "./games/sprt.pgn");
    EXPECT_EQ(config.scoreboard.sprt.value_or(Sprt{}).elo1, 2);
}

TEST(MatchFlags, AnEngineOverridesEach) {
    const Config config =
        config_of("-engine cmd=e st=0.5 option.hash=2 -engine cmd=e -each tc=1 option.Hash=8 -engine cmd=e");
    EXPECT_EQ(limits_text(config.players[0].limits), "0.5/move");
    EXPECT_EQ(config.players[0].engine.options, (client::OptionValues{{"hash", "2"}}));
    EXPECT_EQ(limits_text(config.players[1].limits), "1");
    EXPECT_EQ(config.players[1].name, "e_2");
    EXPECT_EQ(config.players[2].name, "e_3");
}

TEST(MatchFlags, ReadsTimeControls) {
    const auto read = [](const char* text) { return read_time_control({"each", "tc", text}); };
    EXPECT_EQ(read("1+0.01"), (TimeControl{0, 1s, 10ms}));
    EXPECT_EQ(read("40/1:30.5+2"), (TimeControl{40, 90500ms, 2s}));
    EXPECT_EQ(read("0+0.1"), (TimeControl{0, 0s, 100ms}));
    EXPECT_EQ(read("10s"), (TimeControl{0, 10s, 0s}));
    EXPECT_EQ(read("inf"), std::nullopt);
    for (const char* bad : {"", "0", "-1", "1+", "1+-1", "nan", "1e99", "0/5", "1,5", "1+1+1"}) {
        EXPECT_THROW(static_cast<void>(read(bad)), UsageError) << bad;
    }
}

TEST(MatchFlags, SplitsArgumentsWithoutAShell) {
    EXPECT_EQ(split_arguments({.value = R"( mill  "a b" '' $HOME;* it"'"s)"}),
              (Strings{"mill", "a b", "", "$HOME;*", "it's"}));
    EXPECT_THROW(static_cast<void>(split_arguments({.value = "\"open"})), UsageError);
}

TEST(MatchFlags, RulesComeFromFlagsOrFromOptionsThatAllShare) {
    EXPECT_EQ(two_engines("--flying off -no-mill-limit 100 -count-placements=off").rules, (Rules{false, 100, false}));
    EXPECT_EQ(two_engines("-each option.Flying=false option.NMoveRule=20").rules, (Rules{false, 20, true}));
    EXPECT_EQ(two_engines("-each option.TwelveMensMorris=true").rules, test::twelve_rules);
    EXPECT_EQ(two_engines("-each option.Flying=false -flying on").rules, Rules{});
    EXPECT_EQ(two_engines("-engine cmd=three option.Flying=false").rules, Rules{});
}

TEST(MatchFlags, ReadsTheOtherRunnersSpellings) {
    const Config config = two_engines(
        "-each tc=inf/10+0.1 restart=auto ponder whitepov trust initstr=a\\nb -tournament round-robin -repeat 2 "
        "-srand 18446744073709551615 -event Spring Cup -site Old Town -pgnout out.pgn min fi -epdout -debug all "
        "-draw movenumber=30 movecount=0 -resign movecount=0 -show-latency -testEnv -openings file=b policy=round");
    const Player& player = config.players[0];
    EXPECT_EQ(player.limits.clock, (TimeControl{0, 10s, 100ms}));
    EXPECT_FALSE(player.restarts);
    EXPECT_TRUE(player.engine.ponders && player.engine.scores_for_white && player.engine.debugs);
    EXPECT_EQ(player.engine.preamble, "a\nb\n");
    EXPECT_FALSE(config.format.gauntlet);
    EXPECT_EQ(config.seed, ~std::uint64_t{0});
    EXPECT_EQ(config.pgn_style.event + "/" + config.pgn_style.site, "Spring Cup/Old Town");
    EXPECT_EQ(config.pgn.file, "out.pgn");
    EXPECT_TRUE(config.pgn_style.minimal);
    EXPECT_TRUE(config.epd.file.starts_with("merel_") && config.epd.file.ends_with(".epd"));
    EXPECT_EQ(config.adjudication.draw.value_or(Adjudication::Draw{}).moves, 0);
    EXPECT_FALSE(config.adjudication.resign);
    EXPECT_FALSE(two_engines("-draw movecount=0").adjudication.draw);
}

TEST(MatchFlags, ChooseWhoPlaysWhichOpening) {
    // Each game as its opening, its White and its Black.
    for (const auto& [flags, expected] : std::vector<std::pair<std::string, std::string>>{
             {"-repeat 2", "0ab 0ba 1ab 1ba "},
             {"-games 6 -repeat", "0ab 0ba 1ab 1ba 2ab 2ba "},
             {"-games 5", "0ab 0ba 1ab 1ba 2ab "},
             {"-games 3 -rounds 2", "0ab 0ba 1ab 1ba 2ab 2ba "},
             {"-repeat 1", "0ab 1ba "},
             {"-repeat 3", "0ab 0ba 0ab 1ba 1ab 1ba "},
             {"-games 8 -repeat 4", "0ab 0ba 0ab 0ba 1ab 1ba 1ab 1ba "},
             {"-rounds 1 -noswap -reverse", "0ba 0ba "},
             {"-engine -rounds 1", "0ab 0ba 1ac 1ca 2bc 2cb "},
             {"-engine -games 1", "0ab 1ac 2bc 3ba 4ca 5cb "},
             {"-engine -games 1 -openings file=b policy=round", "0ab 0ac 0bc 1ba 1ca 1cb "},
             {"-engine -tournament gauntlet", "0ab 0ba 1ac 1ca 2ab 2ba 3ac 3ca "},
             {"-engine -engine -tournament gauntlet -seeds 2 -games 1 -rounds 1", "0ab 1ac 2ad 3bc 4bd "},
         }) {
        const Schedule schedule = two_engines(flags).schedule();
        std::string text;
        for (std::int64_t number = 1; number <= schedule.size(); ++number) {
            const Fixture fixture = schedule.fixture(number);
            text += std::to_string(fixture.opening) + "abcd"[fixture.white] + "abcd"[fixture.black] + " ";
        }
        EXPECT_EQ(text, expected) << flags;
    }
}

TEST(MatchFlags, WrongCallsNameTheirCause) {
    const std::vector<std::pair<std::string, std::string>> calls{
        {"-round 5", "'-round'"},
        {"-rounds", "'-rounds'"},
        {"-rounds 0", "-rounds must be a whole number"},
        {"-rounds 2 3", "'3' belongs to no flag"},
        {"-each hash=1", "no setting 'hash'"},
        {"-each tc", "key=value"},
        {"-each tc=1 st=1", "both tc and st"},
        {"-each proto=xboard", "uci, ugi, gbgp or sanmill"},
        {"-sprt elo0=5 elo1=0", "less than its elo1"},
        {"-sprt elo1=5 -engine cmd=three", "exactly two"},
        {"-shard 0/4", "K from 1 to N"},
        {"-shard 5/4", "K from 1 to N"},
        {"-openings plies=4", "either file=FILE or generate"},
        {"-resume", "-pgnout"},
        {"-pgnout -resume", "needs file=FILE"},
        {"-log engine=true", "needs file=FILE"},
        {"-srand 18446744073709551616", "-srand must be a whole number"},
        {"-repeat 0", "-repeat must be a whole number"},
        {"-resultformat Rank,Height", "no field 'Height'"},
        {"-event", "one line of text"},
        {"-report a.pgn", "different jobs"},
        {"-tournament swiss", "roundrobin or gauntlet"},
    };
    for (const auto& call : calls) {
        EXPECT_TRUE(has_text(error_from([&] { return two_engines(call.first); }), call.second));
    }
    EXPECT_TRUE(has_text(error_from([] { return config_of("-engine -each depth=1"); }), "at least two"));
    EXPECT_TRUE(has_text(error_from([] { return config_of("-engine -engine"); }), "has no limit"));
    EXPECT_TRUE(has_text(error_from([] { return config_of("-engine option.A=1\nquit"); }), "one line"));
}

TEST(MatchClocks, AddTheIncrementAndEachNewPeriod) {
    Clocks clocks{{.clock = TimeControl{2, 1s, 100ms}}, {.nodes = 5}};
    const auto go = [&](Side side) { return client::go_command(uci_dialect, clocks.allowance(side), side); };
    clocks.charge(Side::white, 300ms);
    EXPECT_EQ(go(Side::white), "go wtime 900 btime 900 winc 100 binc 100 movestogo 1");
    clocks.charge(Side::white, 400ms);
    EXPECT_EQ(go(Side::white), "go wtime 1600 btime 1600 winc 100 binc 100 movestogo 2");
    EXPECT_EQ(go(Side::black), "go nodes 5");
}

TEST(MatchAdjudicator, NeedsEnoughScoresInARow) {
    const auto ruling = [](const Adjudication& settings, const std::vector<std::int64_t>& scores) -> std::string {
        Adjudicator adjudicator{settings};
        Game game;
        for (const std::int64_t score : scores) {
            const MoveList turns = game.legal_moves();
            game.play(turns[turns.size() - 1]);
            if (const auto found = adjudicator.judge(game, client::ReportedScore{score})) {
                return std::to_string(game.moves().size()) + " " +
                       std::string{result_text(Outcome{.winner = found->winner})};
            }
        }
        return "*";
    };
    EXPECT_EQ(ruling({.resign = {{2, 300}}}, {-300, 0, 0, 0, -300, 0, -400, 0}), "7 0-1");
    EXPECT_EQ(ruling({.resign = {{1, 300, true}}}, {0, -300, 0, -300, 300, 0}), "5 1-0");
    EXPECT_EQ(ruling({.draw = {{0, 2, 10}}}, {0, 0, 11, 0, 10, -10, 0, 0}), "7 1/2-1/2");
    EXPECT_EQ(ruling({.draw = {{3, 1, 10}}}, {0, 0, 0, 0, 0, 0, 0, 0}), "6 1/2-1/2");
    EXPECT_EQ(ruling({.max_moves = 2}, {900, 0, 0, 0, 0}), "4 1/2-1/2");
}

}  // namespace
}  // namespace merel::match
