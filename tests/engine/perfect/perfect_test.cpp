#include <gmock/gmock.h>

#include <numeric>
#include <set>

#include "engine/searcher.hpp"
#include "engine/tables/built_in.hpp"
#include "engine/tables/resolver.hpp"
#include "tests/engine/tables/small_tables.hpp"
#include "tests/support/fixtures.hpp"

namespace merel::tables {
namespace {

using namespace test;

// The built-in endings, and positions drawn from them.
class Endings {
public:
    explicit Endings(const Rules& rules = {}) : store_(open_built_in(rules)) {}

    [[nodiscard]] TableValue value(const Setup& setup) const { return Resolver{*store_}.value(setup).value(); }
    [[nodiscard]] TableValue value_after(const Setup& setup, Move move) const {
        return before_turn(value(after_turn(setup, move, store_->rules())), move.is_capture());
    }

    // One whose plies lie in this range.
    [[nodiscard]] Position find(TableId id, Verdict verdict, int fewest = 0, int most = 1000) {
        for (int trial = 0; trial < 100'000; ++trial) {
            const Position position = position_in(id, random);
            const TableValue found = value({position});
            if (found.verdict == verdict && found.plies >= fewest && found.plies <= most) return position;
        }
        throw std::runtime_error{"table " + std::to_string(id.number()) + " has too few such positions"};
    }

    [[nodiscard]] Move longest_defence(const Game& game) const {
        return std::ranges::max(game.legal_moves(), [&](Move a, Move b) {
            return is_better(value_after(game.current(), b), value_after(game.current(), a));
        });
    }

    std::mt19937_64 random{1};

private:
    std::unique_ptr<Store> store_;
};

Verdict verdict_shown(const Line& line) {
    return line.wdl.win == 1000 ? Verdict::win : line.wdl.loss == 1000 ? Verdict::loss : Verdict::draw;
}

Game played_on(Game game, const Line& line) {
    for (const Move move : line.pv) {
        if (!game.legal_moves().contains(move)) throw std::runtime_error{"illegal in the line: " + to_text(line.pv)};
        game.play(move);
    }
    return game;
}

bool play_any_quiet_turn(Game& game, std::mt19937_64& random) {
    const MoveList moves = game.legal_moves();
    if (moves.empty()) return false;
    const Move move = moves[random() % moves.size()];
    if (!move.is_capture()) game.play(move);
    return !move.is_capture();
}

// Both players move and take it back, so that the set-up stands twice; then they move on.
bool shuffle_and_stray(Game& game, int plies, std::mt19937_64& random) {
    while (game.moves().size() < 2) {
        if (!play_any_quiet_turn(game, random)) return false;
    }
    for (const Move move : {game.moves()[0], game.moves()[1]}) {
        if (!game.legal_moves().contains({move.to, move.from})) return false;
        game.play({move.to, move.from});
    }
    while (plies > 0 && play_any_quiet_turn(game, random)) --plies;
    return plies == 0 && !game.outcome();
}

}  // namespace

TEST(PerfectPlay, WinsAgainstTheLongestDefenceWithNoTimeAndNoPlyToSpare) {
    Searcher searcher{1};
    for (const Rules rules : {Rules{}, Rules{true, 0}, Rules{false, 50}, Rules{false, 100}, Rules{false, 0}}) {
        Endings endings{rules};
        const auto flying = {std::pair{TableId{3, 3}, 15}, {{3, 4}, 1}, {{4, 3}, 1}, {{4, 4}, 1}};
        const auto sliding = {std::pair{TableId{3, 3}, 25}, {{4, 3}, 21}, {{5, 3}, 11}, {{4, 4}, 41}};
        for (const auto& [id, fewest] : rules.flying ? flying : sliding) {
            const Position position = endings.find(id, Verdict::win, fewest);
            Game game{rules, {position, std::max(0, rules.no_mill_limit - endings.value({position}).plies)}};
            while (!game.outcome()) {
                const bool ours = game.position().side() == position.side();
                game.play(ours ? searcher.run(game, {.move_time = Milliseconds{0}}).best_move()
                               : endings.longest_defence(game));
            }
            EXPECT_EQ(game.outcome()->winner, position.side()) << to_text(game.start());
        }
    }
}

TEST(PerfectPlay, EveryTurnIsShownWithItsExactValueBestFirst) {
    Searcher searcher{1};
    std::mt19937_64 random{2};
    const auto solved = std::make_shared<Tablebase>(small_tables(), Rules{});
    for (const TableId id : tables_up_to(7)) {
        const Game game{{}, {position_in(id, random), id.number() % 2 == 0 ? 0 : 45}};
        const Report report =
            searcher.run(game, {.nodes = 5000}, {.multi_pv = max_moves, .tables = solved, .built_in_endings = false});
        ASSERT_EQ(report.lines.size(), game.legal_moves().size());
        EXPECT_GT(report.table_hits, 0U);
        EXPECT_TRUE(std::ranges::is_sorted(report.lines, std::greater{}, &Line::score));
        for (const Line& line : report.lines) {
            const Move move = line.pv.front();
            const TableValue value =
                before_turn(solved->probe(after_turn(game.current(), move, {})).value(), move.is_capture());
            EXPECT_TRUE(line.exact);
            EXPECT_EQ(verdict_shown(line), value.verdict);
            EXPECT_EQ(line.plies_to_mill, value.plies);
            if (is_mate(line.score)) {
                EXPECT_GE(static_cast<int>(value.verdict) * mate_plies(line.score), value.plies);
            } else {
                EXPECT_EQ(line.score, static_cast<int>(value.verdict) * (table_win_score - value.plies));
            }
            static_cast<void>(played_on(game, line));
        }
    }
}

TEST(PerfectPlay, TheLoserResistsLongestWhereTheEndIsInSight) {
    const Rules rules{.flying = false};
    Searcher searcher{1};
    Endings endings{rules};
    for (int trial = 0; trial < 15; ++trial) {
        const Game game{rules, {endings.find({3, 3}, Verdict::loss, 2)}};
        EXPECT_EQ(endings.value_after(game.current(), searcher.run(game, {.depth = 4}).best_move()),
                  endings.value(game.current()));
    }
}

TEST(PerfectPlay, RepetitionsAreCountedAsAPlainSearchCountsThem) {
    const Rules rules{.flying = false};
    Searcher searcher{1};
    Endings endings{rules};
    int changed = 0;
    for (int trial = 0; trial < 1500; ++trial) {
        const int plies = trial % 4;
        const Position twice = endings.find({3, 3}, trial % 3 == 0 ? Verdict::win : Verdict::loss, 1, 4);
        Game game{rules, {twice, rules.no_mill_limit - 9 - plies}};
        if (!shuffle_and_stray(game, plies, endings.random)) continue;
        const TableValue by_tables = endings.value(game.current());
        if (by_tables.plies < 2) continue;
        const TableValue value = plain_value(game);
        changed += value != by_tables ? 1 : 0;

        const Line line = searcher.run(game, {.depth = 1}).lines.front();
        EXPECT_TRUE(line.exact);
        EXPECT_EQ(verdict_shown(line), value.verdict) << to_text(game.start()) << ' ' << to_text(game.moves());
        game.play(line.pv.front());
        EXPECT_EQ(before_turn(plain_value(game), false), value)
            << to_text(game.start()) << ' ' << to_text(game.moves());
    }
    EXPECT_GE(changed, 5);
}

TEST(PerfectPlay, MatesHaveTheirTrueDistance) {
    const Rules rules{.flying = false};
    Searcher searcher{1};
    Endings endings{rules};
    int mates = 0;
    for (int trial = 0; trial < 60; ++trial) {
        const TableId id = std::array<TableId, 3>{{{4, 3}, {3, 4}, {4, 4}}}[trial % 3];
        const Verdict verdict = trial % 2 == 0 ? Verdict::win : Verdict::loss;
        const Game game{rules, {endings.find(id, verdict, 1, 4)}};
        const Line line = searcher.run(game, {.depth = 6}).lines.front();
        const int plies = std::abs(mate_plies(line.score));
        if (!is_mate(line.score) || plies > 6) continue;
        ++mates;
        EXPECT_TRUE(is_forced(game.position(), rules, verdict, plies)) << to_text(game.current());
        EXPECT_FALSE(is_forced(game.position(), rules, verdict, plies - 2)) << to_text(game.current());
        EXPECT_TRUE(played_on(game, line).outcome()) << to_text(game.current());
    }
    EXPECT_GE(mates, 20);
}

TEST(PerfectPlay, AMateBeyondTheNextMillIsFoundWhenAskedFor) {
    // The mill takes a stone, and the other mill ends the game.
    const Game game = game_from("WW.W..../W.....B./B.B.B... w 0 0 0", "", {.flying = false});
    Searcher searcher{1};
    EXPECT_EQ(searcher.run(game, {.mate = 1}).lines.front().score, table_win_score - 1);
    const Line line = searcher.run(game, {.mate = 3}).lines.front();
    EXPECT_EQ(line.score, mate_in(5));
    EXPECT_TRUE(line.exact);
}

TEST(PerfectPlay, KeepsToTheGivenTurns) {
    const Move slow = *parse_move("a7-a1");
    const Report report = Searcher{1}.run(game_from("WW.W..../...B..B./..B..... w 0 0 0"), {.search_moves = {slow}});
    EXPECT_EQ(report.best_move(), slow);
    EXPECT_TRUE(report.lines.front().exact);
}

TEST(PerfectPlay, AmongDrawsItLeavesMoreWaysToGoWrong) {
    const Rules rules{.flying = false};
    Searcher searcher{1};
    Endings endings{rules};
    const auto losing_share = [&](const merel::Setup& setup) {
        const MoveList replies = legal_moves(setup.position, rules);
        const auto loses = [&](Move move) { return endings.value_after(setup, move).verdict == Verdict::loss; };
        return static_cast<double>(std::ranges::count_if(replies, loses)) / static_cast<double>(replies.size());
    };
    int sharper = 0;
    int blunter = 0;
    while (sharper + blunter < 60) {
        const Game game{rules, {endings.find({4, 4}, Verdict::draw)}};
        std::vector<double> shares;
        for (const Move move : game.legal_moves()) {
            if (endings.value_after(game.current(), move).verdict != Verdict::draw) continue;
            shares.push_back(losing_share(after_turn(game.current(), move, rules)));
        }
        // Only a stark choice, which no change of the evaluation will turn round.
        if (std::ranges::max(shares) - std::ranges::min(shares) < 0.7) continue;
        const Move best = searcher.run(game, {.nodes = 20'000}).best_move();
        ASSERT_EQ(endings.value_after(game.current(), best), TableValue{});
        const double average = std::reduce(shares.begin(), shares.end()) / static_cast<double>(shares.size());
        ++(losing_share(after_turn(game.current(), best, rules)) > average ? sharper : blunter);
    }
    EXPECT_GT(sharper, 2 * blunter);
}

TEST(PerfectPlay, SeedsVaryTheDrawRepeatably) {
    const Game game{{}, {Endings{}.find({4, 4}, Verdict::draw)}};
    const auto choice = [&](std::uint64_t seed) {
        return to_text(Searcher{1}.run(game, {.depth = 1}, {.seed = seed}).best_move());
    };
    std::set<std::string> choices;
    for (std::uint64_t seed = 1; seed <= 8; ++seed) choices.insert(choice(seed));
    EXPECT_GE(choices.size(), 2U);
    EXPECT_EQ(choice(3), choice(3));
}

TEST(PerfectPlay, WinsWhileTheLoserPlaysForRepetition) {
    Searcher searcher{1};
    int repeated = 0;
    for (const Rules rules : {Rules{false, 50}, Rules{false, 0}}) {
        Endings endings{rules};
        for (int trial = 0; trial < 20; ++trial) {
            Game game{rules, {endings.find({4, 3 + trial % 2}, Verdict::win, 15)}};
            const Side winner = game.position().side();
            const auto appeal = [&](Move move) {
                return std::pair{game.occurrences(game.position().after(move)),
                                 endings.value_after(game.current(), move).plies};
            };
            // Both have moved and taken it back, if that keeps the win.
            if (Game shuffled = game;
                shuffle_and_stray(shuffled, 0, endings.random) &&
                verdict_shown(searcher.run(shuffled, {.depth = 1}).lines.front()) == Verdict::win) {
                game = shuffled;
                ++repeated;
            }
            while (!game.outcome()) {
                game.play(game.position().side() == winner ? searcher.run(game, {.depth = 1}).best_move()
                                                           : std::ranges::max(game.legal_moves(), {}, appeal));
            }
            EXPECT_EQ(game.outcome()->winner, winner) << to_text(game.start()) << ' ' << to_text(game.moves());
        }
    }
    EXPECT_GE(repeated, 10);
}

TEST(PerfectPlay, HurriesWhereTheClockHidesTheGamesPast) {
    const Rules rules{.flying = false};
    Endings endings{rules};
    int detours = 0;
    for (int trial = 0; trial < 60; ++trial) {
        const Position position = endings.find({4, 4}, Verdict::win, 11, 31);
        const auto hurries = [&](int clock) {
            const Game game{rules, {position, clock}};
            const Move move = Searcher{1}.run(game, {.depth = 2}).best_move();
            return endings.value_after(game.current(), move) == endings.value(game.current());
        };
        EXPECT_TRUE(hurries(4)) << to_text(merel::Setup{position});
        detours += hurries(0) ? 0 : 1;
    }
    EXPECT_GT(detours, 0);
}

TEST(PerfectPlay, ARepetitionThatLiesBehindHidesNoMate) {
    const Game game = game_from(".B.....W/W.B...../.W.....B w 0 0 0", "d5-a7 f6-a1 a7-d5 a1-f6");
    const Line line = Searcher{1}.run(game, {.nodes = 100}).lines.front();
    EXPECT_EQ(line.score, mate_in(17));
}

TEST(PerfectPlay, AnnouncesTheMatesThatTheSearchAloneDoes) {
    const Rules rules{.flying = false};
    Endings endings{rules};
    int beyond_the_mill = 0;
    for (int trial = 0; trial < 40; ++trial) {
        const Game game{rules, {endings.find({4, 4}, trial % 2 == 0 ? Verdict::win : Verdict::loss, 1, 4)}};
        const Score alone = Searcher{1}.run(game, {.depth = 8}, {.built_in_endings = false}).lines.front().score;
        if (!is_mate(alone)) continue;
        EXPECT_TRUE(is_mate(Searcher{1}.run(game, {.depth = 8}).lines.front().score)) << to_text(game.current());
        beyond_the_mill += std::abs(mate_plies(alone)) > endings.value(game.current()).plies ? 1 : 0;
    }
    EXPECT_GE(beyond_the_mill, 5);
}

TEST(PerfectPlay, ReportsEachDepthWithThePositionsValueAndASoundLine) {
    const Rules rules{.flying = false};
    Endings endings{rules};
    const Game game{rules, {endings.find({4, 4}, Verdict::win, 21)}};
    const int plies = endings.value(game.current()).plies;
    std::vector<int> depths;
    const Report last = Searcher{1}.run(game, {.depth = 6}, {}, SearchControl{}, [&](const Report& report) {
        depths.push_back(report.depth);
        EXPECT_EQ(report.lines.front().score, table_win_score - plies);
        EXPECT_EQ(report.plies_to_mill, plies);
        const Game end = played_on(game, report.lines.front());
        EXPECT_EQ(endings.value(end.current()).verdict, end.moves().size() % 2 == 0 ? Verdict::win : Verdict::loss);
    });
    EXPECT_THAT(depths, testing::ElementsAre(1, 2, 3, 4, 5, 6));
    EXPECT_GE(last.lines.front().pv.size(), 2U);
}

TEST(PerfectPlay, WithDistancesEveryWinIsTheShortestAndAnnounced) {
    Searcher searcher{1};
    for (const Rules rules : {Rules{false, 0}, Rules{false, 50}}) {
        const auto solved = std::make_shared<Tablebase>(small_distances(rules), rules);
        Endings endings{rules};
        for (const TableId id : {TableId{3, 4}, TableId{4, 3}, TableId{3, 3}}) {
            Game game{rules, {endings.find(id, Verdict::win, 5, 25)}};
            for (int plies = solved->probe_distance(game.position())->plies; plies > 0; --plies) {
                const Line line = searcher.run(game, {.depth = 1}, {.tables = solved}).lines.at(0);
                ASSERT_EQ(line.score, plies % 2 == 1 ? mate_in(plies) : mated_in(plies)) << to_text(game.current());
                EXPECT_TRUE(played_on(game, line).outcome()) << to_text(game.current());
                game.play(line.pv.front());
            }
            EXPECT_EQ(game.outcome().value().winner, game.start().position.side());
        }
    }
}

TEST(PerfectPlay, WithDistancesTheClockStillComesFirst) {
    const Rules rules{false, 50};
    const auto solved = std::make_shared<Tablebase>(small_distances(rules), rules);
    Searcher searcher{1};
    Endings endings{rules};
    for (int longer = 0; longer < 10;) {
        const Position position = endings.find({3, 4}, Verdict::win);
        const int to_mill = endings.value({position}).plies;
        if (solved->probe_distance(position)->plies == to_mill) continue;
        ++longer;
        Game game{rules, {position, rules.no_mill_limit - to_mill}};
        while (!game.outcome()) {
            game.play(game.position().side() == position.side()
                          ? searcher.run(game, {.depth = 2}, {.tables = solved}).best_move()
                          : endings.longest_defence(game));
        }
        EXPECT_EQ(game.outcome()->winner, position.side()) << to_text(game.start());
    }
}

TEST(BuiltInOpenings, TheStartIsLevelAtEveryDepth) {
    int reports = 0;
    Searcher{1}.run(Game{}, {.depth = 5}, {}, SearchControl{}, [&](const Report& report) {
        EXPECT_EQ(report.depth, ++reports);
        EXPECT_EQ(report.lines.front().score, draw_score);
        EXPECT_TRUE(report.lines.front().exact);
    });
    EXPECT_EQ(reports, 5);
}

TEST(BuiltInOpenings, KnowTheReplyThatLosesWithoutFlying) {
    const auto line_under = [](const Rules& rules) {
        return Searcher{1}.run(game_from("", "d6 a7", rules), {.depth = 1}).lines.front();
    };
    EXPECT_EQ(verdict_shown(line_under({.flying = false})), Verdict::win);
    EXPECT_EQ(line_under({}).wdl, Wdl{});
    EXPECT_FALSE(line_under({false, 30}).exact);
}

TEST(BuiltInOpenings, CoverTheFirstTurnsOfEveryGameAndAgreeWithEachOther) {
    std::mt19937_64 random{5};
    for (int trial = 0; trial < 300; ++trial) {
        const auto store = open_built_in_openings({.flying = trial % 2 == 0});
        Game game = trial % 3 == 0 ? game_from("", "a7 d6 d7 f4", store->rules()) : Game{store->rules()};
        while (std::ssize(game.moves()) < built_in_plies) {
            if (!game.moves().empty()) {
                ASSERT_EQ(Resolver{*store}.agrees_with_successors(game.position()), true) << to_text(game.moves());
            }
            game.play(game.legal_moves()[random() % game.legal_moves().size()]);
        }
    }
}

TEST(PartialTables, AreProbedInsideTheSearch) {
    const Rules rules{false, 5};
    const auto solved = std::make_shared<Tablebase>(small_tables(rules), rules);
    std::mt19937_64 random{3};
    for (int won = 0; won < 5;) {
        const Game game{rules, {position_in({4, 4}, random)}};
        const auto wins = [&](Move move) {
            return move.is_capture() && solved->probe_verdict({game.position().after(move)}) == Verdict::loss;
        };
        if (std::ranges::none_of(game.legal_moves(), wins)) continue;
        ++won;
        const Report report = Searcher{1}.run(game, {.depth = 3}, {.tables = solved, .built_in_endings = false});
        EXPECT_GE(report.lines.front().score, table_win_score - 1);
        EXPECT_GT(report.table_hits, 0U);
    }
}

TEST(PartialTables, AStoredWinIsNotTrustedOnceTheClockForbidsIt) {
    const Tablebase solved{small_tables(), {}};
    std::mt19937_64 random{4};
    Searcher searcher{1};
    for (int won = 0; won < 3;) {
        const Position position = position_in({2, 2, 16}, random);
        const TableValue value = solved.probe({position}).value();
        if (value.verdict != Verdict::win || value.plies < 9) continue;
        ++won;
        const auto score = [&](int clock) {
            return searcher.run(Game{{}, {position, clock}}, {.depth = 8}).lines.front().score;
        };
        EXPECT_GT(score(0), max_evaluation);
        EXPECT_LE(score(51 - value.plies), max_evaluation);
    }
}

}  // namespace merel::tables
