#include "tests/tools/match/support.hpp"
#include "tools/cli/command_line.hpp"
#include "tools/match/play/referee.hpp"

namespace merel::match {
namespace {

using namespace std::chrono_literals;

Config two_engines(const std::string& more) {
    return config_of(flags_of("-engine cmd=x/one.exe -engine cmd=two -each depth=1 " + more));
}

TEST(MatchFlags, ReadsTheExampleOfFastchessManual) {
    const Config config = config_of(flags_of(
        "-engine cmd=Engine1.exe name=Engine1 option.Threads=1 nodes=2000000 "
        "-engine cmd=Engine2.exe name=Engine2 option.Threads=2 nodes=1000000 "
        "-openings file=book.epd format=epd order=random -each tc=300+5 -resign movecount=3 score=600 "
        "-draw movenumber=34 movecount=8 score=20 -sprt elo0=0 elo1=2 alpha=0.05 beta=0.05 "
        "-rounds 100000 -repeat -recover -concurrency 3 -pgnout notation=san nodes=true file=./games/sprt.pgn"));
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
        config_of(flags_of("-engine cmd=e st=0.5 option.hash=2 -engine cmd=e -each tc=1 option.Hash=8 -engine cmd=e"));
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

TEST(MatchFlags, GamesMayGiveTheLength) {
    EXPECT_EQ(Schedule(two_engines("-games 100 -repeat").format, 2).size(), 100);
    EXPECT_EQ(Schedule(two_engines("-games 10 -rounds 3").format, 2).size(), 30);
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

TEST(MatchFlags, GamesRepeatAndPolicyChooseTheOpenings) {
    // Each game as its opening and its White.
    const auto plan = [](const std::string& flags) {
        const Config config = two_engines(flags);
        const Schedule schedule{config.format, static_cast<int>(config.players.size())};
        std::string text;
        for (std::int64_t number = 1; number <= schedule.size(); ++number) {
            const Fixture fixture = schedule.fixture(number);
            text += std::to_string(fixture.opening) + static_cast<char>('a' + fixture.white) + " ";
        }
        return text;
    };
    EXPECT_EQ(plan("-repeat 2"), "0a 0b 1a 1b ");
    EXPECT_EQ(plan("-games 5"), "0a 0b 1a 1b 2a ");
    EXPECT_EQ(plan("-games 3 -rounds 2"), "0a 0b 1a 1b 2a 2b ");
    EXPECT_EQ(plan("-repeat 1"), "0a 1b ");
    EXPECT_EQ(plan("-repeat 3"), "0a 0b 0a 1b 1a 1b ");
    EXPECT_EQ(plan("-games 8 -repeat 4"), "0a 0b 0a 0b 1a 1b 1a 1b ");
    EXPECT_EQ(plan("-engine -games 1 -openings file=b"), "0a 1a 2b 3b 4c 5c ");
    EXPECT_EQ(plan("-engine -games 1 -openings file=b policy=round"), "0a 0a 0b 1b 1c 1c ");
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
    EXPECT_TRUE(has_text(error_from([] { return config_of(flags_of("-engine -each depth=1")); }), "at least two"));
    EXPECT_TRUE(has_text(error_from([] { return config_of(flags_of("-engine -engine")); }), "has no limit"));
    EXPECT_TRUE(has_text(error_from([] { return config_of({"-engine", "option.A=1\nquit"}); }), "one line"));
}

std::string pairings(const Format& format, int players) {
    const Schedule schedule{format, players};
    std::string text;
    for (std::int64_t number = 1; number <= schedule.size(); ++number) {
        text += std::to_string(schedule.fixture(number).white) + std::to_string(schedule.fixture(number).black) + " ";
    }
    return text;
}

TEST(MatchSchedule, PairsEveryoneOrOnlyTheSeeds) {
    EXPECT_EQ(pairings({.rounds = 1}, 3), "01 10 02 20 12 21 ");
    EXPECT_EQ(pairings({.rounds = 2, .gauntlet = true}, 3), "01 10 02 20 01 10 02 20 ");
    EXPECT_EQ(pairings({.rounds = 1, .games = 1, .gauntlet = true, .seeds = 2}, 4), "01 02 03 12 13 ");
    EXPECT_EQ(pairings({.rounds = 2, .games = 1, .gauntlet = true}, 3), "01 02 10 20 ");
    EXPECT_EQ(pairings({.rounds = 1, .swaps = false, .reversed = true}, 2), "10 10 ");
}

TEST(MatchClocks, AddTheIncrementAndEachNewPeriod) {
    Clocks clocks{{.clock = TimeControl{2, 1s, 100ms}}, {.nodes = 5}};
    const auto go = [&](Side side) { return client::go_command(client::Protocol::uci, clocks.allowance(side), side); };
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
