// The file was written by version 1, and must read the same in every later one. It holds the first five plies, and
// the endings up to five stones against four. Its networks are nonsense, which packs well.
#include <gmock/gmock.h>

#include <set>
#include <thread>

#include "engine/pocket/pocket_file.hpp"
#include "engine/searcher.hpp"
#include "engine/tables/built_in.hpp"
#include "engine/tables/resolver.hpp"
#include "tests/engine/tables/small_tables.hpp"
#include "tests/support/fixtures.hpp"

namespace merel::pocket {
namespace {

using namespace test;
using tables::Resolver;
using tables::Store;
using tables::TableId;

const std::string slow_win = "BBBWWW../WB.....W/........ w 0 0 ";  // in 29 plies

std::filesystem::path stored_pocket() { return data_file("version-1.mpk"); }

Source source_of(const std::string& bytes) {
    return Source::of_bytes({reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()}, "bytes");
}

std::vector<Setup> scattered_setups(std::initializer_list<TableId> ids, int each) {
    std::mt19937_64 random{1};
    std::vector<Setup> setups;
    for (const TableId id : ids) {
        for (int made = 0; made < each; ++made) {
            setups.push_back({position_in(id, random), made % 2 == 0 ? 0 : static_cast<int>(random() % 50)});
        }
    }
    return setups;
}

}  // namespace

TEST(Pocket, EverySlideComesNearerToAStoredPosition) {
    for (const auto& [position, clock] : scattered_setups({{9, 9}, {7, 5}, {4, 4}}, 100)) {
        const auto check = [&, from = position](Move move) {
            EXPECT_EQ(slides_to_stored(from.after(move)), (slides_to_stored(from) + 3) % 4);
        };
        for_each_quiet(position, Gait::sliding, check, Rules{});
        for (int symmetry = 0; symmetry < symmetry_count; ++symmetry) {
            EXPECT_EQ(slides_to_stored(transform(position, symmetry)), slides_to_stored(position));
        }
    }
}

TEST(Pocket, NoGameLeavesWhatIsStoredWhilePlacing) {
    std::mt19937_64 random{2};
    for (int games = 0; games < 300; ++games) {
        Game game;
        for (int ply = 1; ply <= tables::placing_plies - fewest_stored_hands; ++ply) {
            // Mills come first in the list, and so are frequent.
            const MoveList moves = game.legal_moves();
            game.play(moves[random() % (games % 2 == 0 ? 3 : moves.size())]);
            const TableId id = tables::table_of(game.position(), Variant::nine).value();
            ASSERT_EQ(is_stop(game.position()), ply % 4 == 1);
            ASSERT_TRUE(ply % 4 != 1 || (is_stored(id) && is_stored(game.position(), id))) << to_text(game.current());
        }
    }
}

TEST(Pocket, EndingsHaveTheValuesOfTheOrdinaryTablesOnAnyClock) {
    Store store{stored_pocket(), Rules{}};
    const auto ordinary = tables::open_built_in({});
    std::set<std::pair<Verdict, int>> seen;
    for (const auto& setup : scattered_setups({{3, 3}, {3, 4}, {4, 3}, {5, 3}, {3, 5}, {4, 4}}, 60)) {
        const TableValue value = Resolver{*ordinary}.value(setup).value();
        ASSERT_EQ(Resolver{store}.value(setup), value) << to_text(setup);
        seen.emplace(value.verdict, value.plies);
    }
    EXPECT_GE(seen.size(), 6U);
    EXPECT_THAT(store.take_problems(), testing::IsEmpty());
}

TEST(Pocket, TheGuessesAreStillThoseThatTheFileCorrects) {
    Store store{stored_pocket(), Rules{}};
    const auto openings = tables::open_built_in_openings({});
    const tables::TableIndex index{{2, 3, 5}};
    std::set<Verdict> seen;
    for (std::uint32_t offset = 0; offset < index.size(); ++offset) {
        const std::optional<Position> position = index.position_at(offset);
        if (!position || !is_stored(*position, index.id())) continue;
        const Position image = transform(*position, static_cast<int>(offset % symmetry_count));
        const Verdict verdict = store.look_up(index.id(), image).value().verdict;
        ASSERT_EQ(verdict, openings->look_up(index.id(), image).value().verdict) << to_text(merel::Setup{image});
        seen.insert(verdict);
    }
    EXPECT_EQ(seen.size(), 3U);
}

TEST(Pocket, ASlowWinNeedsItsPliesAndIsWonInThem) {
    const auto pocket = std::make_shared<Tablebase>(stored_pocket(), Rules{});
    EXPECT_EQ(pocket->probe(game_from(slow_win + "22").current()), TableValue{});
    Game game = game_from(slow_win + "21");
    EXPECT_EQ(pocket->probe(game.current()), (TableValue{Verdict::win, 29}));
    Searcher searcher{1};
    while (!game.outcome()) {
        const Report report = searcher.run(game, {.depth = 1}, {.tables = pocket});
        ASSERT_TRUE(report.lines.front().exact) << to_text(game.current());
        game.play(report.best_move());
    }
    EXPECT_EQ(game.outcome().value().winner, Side::white);
}

TEST(Pocket, WhilePlacingASlowResultHasNoPlies) {
    const auto pocket = std::make_shared<Tablebase>(stored_pocket(), Rules{});
    const auto openings = tables::open_built_in_openings({});
    EXPECT_EQ(pocket->probe({}), TableValue{});
    std::mt19937_64 random{3};
    Game game;
    const auto is_slow_win = [&] {
        const TableValue value = Resolver{*openings}.value(game.current()).value();
        return value.verdict == Verdict::win && value.plies > 5;
    };
    while (!is_slow_win()) game = random_game(random, 4);
    EXPECT_EQ(pocket->probe_verdict(game.current()), Verdict::win);
    EXPECT_EQ(pocket->probe(game.current()), std::nullopt);
}

TEST(Pocket, WithEmptyHandsNoSearchHasMorePliesThanAFreshClock) {
    Store store{stored_pocket(), Rules{}};
    const Position position = game_from(slow_win + "0").position();
    EXPECT_TRUE(Search(store, 29, nullptr).within(Verdict::win, position, no_limit));
    EXPECT_FALSE(Search(store, 28, nullptr).within(Verdict::win, position, no_limit));
}

TEST(Pocket, WithNoTimeLeftItPlaysByTheTurnsThatItHasJudged) {
    const auto pocket = std::make_shared<Tablebase>(stored_pocket(), Rules{});
    Searcher searcher{1};
    std::array<int, 2> answers{};
    for (const auto& setup : scattered_setups({{5, 4}, {4, 5}}, 100)) {
        const Game game{{}, setup};
        if (game.outcome()) continue;
        const Report report = searcher.run(game, {.clock = GameClock{}}, {.tables = pocket});
        EXPECT_GT(report.table_hits, 0U) << to_text(setup);
        const bool is_exact = report.lines.front().exact;
        ++answers[is_exact ? 1 : 0];
        const Verdict kept = opposite(pocket->probe_verdict(after_turn(setup, report.best_move(), {})).value());
        EXPECT_TRUE(!is_exact || kept == pocket->probe_verdict(setup)) << to_text(setup);
    }
    EXPECT_THAT(answers, testing::Each(testing::Gt(0)));
}

TEST(Pocket, WhatItDoesNotHoldIsUnknown) {
    const Tablebase pocket{stored_pocket(), {}};
    for (const char* position : {"W.W.W.W./B.B.B.B./.W.B.... w 0 0 0", "WWW...../B.B...../........ b 6 7 0"}) {
        EXPECT_EQ(pocket.probe_verdict(game_from(position).current()), std::nullopt) << position;
    }
    EXPECT_THAT(pocket.take_problems(), testing::IsEmpty());
}

TEST(Pocket, UnderALongerLimitItProvesNoDrawAndUnderOtherRulesNothing) {
    const Tablebase longer{stored_pocket(), {.no_mill_limit = 100}};
    EXPECT_EQ(longer.probe_verdict(game_from(slow_win + "40").current()), Verdict::win);
    EXPECT_EQ(longer.probe_verdict(game_from("W.W.W.W./B.B.B.B./.W...... w 0 0 0").current()), std::nullopt);
    for (const Rules& rules : {Rules{.flying = false}, Rules{.no_mill_limit = 49}, twelve_rules}) {
        const Tablebase other{stored_pocket(), rules};
        EXPECT_EQ(other.probe_verdict(game_from(slow_win + "0").current()), std::nullopt);
        EXPECT_EQ(other.take_problems().at(0).fault, TableFault::other_rules);
    }
}

TEST(Pocket, ASearchThatIsLateGivesNoValueAndLeavesNothingFalseToOthers) {
    Store store{stored_pocket(), Rules{}};
    const auto ordinary = tables::open_built_in({});
    Memory shared;
    int given_up = 0;
    for (const auto& setup : scattered_setups({{3, 3}, {5, 3}}, 20)) {
        Resolver late{store, &shared};
        late.give_up_if([] { return true; });
        const bool is_answered = late.value(setup).has_value();
        EXPECT_NE(is_answered, late.has_given_up());
        given_up += is_answered ? 0 : 1;
        EXPECT_EQ(Resolver(store, &shared).value(setup), Resolver{*ordinary}.value(setup)) << to_text(setup);
    }
    EXPECT_GT(given_up, 0);
}

TEST(Pocket, DamageIsNamedAndNeverGivesAWrongValue) {
    const std::string sound = read_file(stored_pocket());
    const auto fault_in = [](const std::string& bytes) -> std::optional<TableFault> {
        try {
            PocketFile{source_of(bytes)}.check_shards();
            return std::nullopt;
        } catch (const tables::TableError& error) {
            return error.problem.fault;
        }
    };
    const auto flipped = [&](std::size_t place) {
        return std::string{sound}.replace(place, 1, 1, static_cast<char>(sound[place] ^ 2));
    };
    EXPECT_EQ(fault_in(sound), std::nullopt);
    EXPECT_EQ(fault_in(""), TableFault::foreign);
    EXPECT_EQ(fault_in(read_file(data_file("release-1.0/tables/fly-50-3v3.mtb"))), TableFault::foreign);
    EXPECT_EQ(fault_in(flipped(8)), TableFault::newer);
    for (const std::size_t place : {std::size_t{20}, std::size_t{1000}, sound.size() / 2, sound.size() - 1}) {
        EXPECT_EQ(fault_in(flipped(place)), TableFault::altered) << place;
        EXPECT_EQ(fault_in(sound.substr(0, place)), TableFault::truncated) << place;
    }

    std::string spotted = sound;
    for (std::size_t place = sound.size() / 8; place < sound.size(); place += 2500) spotted[place] ^= 1;
    const Tablebase damaged{source_of(spotted), {}};
    const auto ordinary = tables::open_built_in({});
    std::array<int, 2> answers{};
    for (const auto& setup : scattered_setups({{3, 3}, {5, 3}}, 100)) {
        const std::optional<Verdict> verdict = damaged.probe_verdict(setup);
        ++answers[verdict ? 1 : 0];
        EXPECT_TRUE(!verdict || verdict == Resolver{*ordinary}.verdict(setup)) << to_text(setup);
    }
    EXPECT_THAT(answers, testing::Each(testing::Gt(0)));
    EXPECT_THAT(damaged.take_problems(),
                testing::ElementsAre(testing::Field(&TableProblem::fault, TableFault::altered)));
}

TEST(Pocket, AnErrorOfTheSystemMayPass) {
    const std::string bytes = read_file(stored_pocket());
    bool is_down = true;
    const auto read = [&](std::uint64_t offset, std::span<std::uint8_t> into) {
        if (is_down) throw std::system_error{std::make_error_code(std::errc::io_error)};
        return source_of(bytes).read(offset, into);
    };
    const Tablebase pocket{Source{read, "flaky"}, {}};
    for (int round = 0; round < 4; ++round, is_down = !is_down) {
        EXPECT_EQ(pocket.probe_verdict(game_from(slow_win + "0").current()).has_value(), !is_down);
        EXPECT_EQ(pocket.take_problems().size(), is_down ? 1U : 0U);
    }
}

TEST(Pocket, ThreadsShareIt) {
    const Tablebase pocket{stored_pocket(), {}};
    const auto probe = [&] {
        EXPECT_EQ(pocket.probe(game_from(slow_win + "0").current()), (TableValue{Verdict::win, 29}));
    };
    std::thread other{probe};
    probe();
    other.join();
}

}  // namespace merel::pocket
