#include <gmock/gmock.h>

#include "engine/analysis/prober.hpp"
#include "engine/searcher.hpp"
#include "engine/tables/built_in.hpp"
#include "engine/tables/verify.hpp"
#include "tests/engine/tables/small_tables.hpp"
#include "tests/support/fixtures.hpp"

namespace merel::tables {
namespace {

using test::game_from;

// Compares the tables with a plain search, in positions where one of the turns is of this kind, and after that turn.
// Returns in how many the value is not the one under the other rules.
template <typename IsWanted>
int expect_plain_values_around(const Tablebase& solved, const std::vector<TableId>& ids, const Rules& other_rules,
                               int trials, const IsWanted& is_wanted) {
    const Rules& rules = solved.rules();
    std::mt19937_64 random{1};
    int changed = 0;
    for (int found = 0; found < trials && !testing::Test::HasFailure();) {
        Game game{rules, {test::position_in(ids[random() % ids.size()], random)}};
        const MoveList moves = game.legal_moves();
        const Move* const wanted =
            std::ranges::find_if(moves, [&](Move move) { return is_wanted(game.position(), move); });
        if (wanted == moves.end()) continue;
        ++found;
        for (const bool is_first : {true, false}) {
            if (!is_first) game.play(*wanted);
            const TableValue plain = test::plain_value(game);
            EXPECT_EQ(solved.probe(game.current()), plain) << to_text(game.current());
            Game usual{other_rules, {game.position().with_bans({}, {}), game.clock()}};
            changed += test::plain_value(usual) != plain ? 1 : 0;
        }
    }
    return changed;
}

void expect_sound(const std::filesystem::path& folder, std::uint32_t sample) {
    const Verification result = verify_folder({.folder = folder, .sample = sample, .threads = 2});
    EXPECT_TRUE(result.passed());
    EXPECT_GT(result.positions, sample);
}

constexpr std::string_view smallest_ending = "W.W...../B..B..../..W...B. w 0 0 0";

}  // namespace

TEST(HouseTables, MorabarabaAgreesWithAPlainSearchAroundItsBans) {
    const Rules rules{.flying = false, .no_mill_limit = 4, .variant = Variant::morabaraba, .endgame_limit = 3};
    Rules unbarred = rules;
    unbarred.variant = Variant::twelve;
    const test::TemporaryFolder folder;
    Solver{{.folder = folder.path(), .rules = rules, .max_stones = 9, .threads = 2}}.run();
    const auto bars = [&](const Position& position, Move move) { return after_turn(position, move, rules).has_bans(); };
    EXPECT_GT(
        expect_plain_values_around({folder.path(), rules}, {TableId::of(rules.variant, 5, 4)}, unbarred, 150, bars),
        20);
    expect_sound(folder.path(), 20'000);
}

TEST(HouseTables, DoubleMillsAgreeWithAPlainSearch) {
    const Rules usual{.flying = false, .no_mill_limit = 2};
    Rules rules = usual;
    rules.double_mill_takes_two = true;
    const test::TemporaryFolder folder;
    test::solve_up_to(9, {.folder = folder.path(), .rules = rules, .threads = 2});
    const auto takes_two = [](const Position& /*position*/, Move move) { return move.takes_two(); };
    EXPECT_GT(expect_plain_values_around({folder.path(), rules}, {TableId{4, 3, 16}, TableId{4, 4, 17}}, usual, 50,
                                         takes_two),
              20);
    expect_sound(folder.path(), 3000);
}

TEST(HouseTables, EachWayOfTakingFromMillsAgreesWithAPlainSearch) {
    for (const Variant variant : {Variant::nine, Variant::lasker}) {
        const Rules usual{.flying = false, .no_mill_limit = 3, .variant = variant};
        const auto meets_mill = [&](const Position& position, Move move) {
            return position.closes_mill(move, variant) && in_mills(position.theirs(), variant) != 0;
        };
        std::vector<TableId> ids = test::tables_up_to(7, variant);
        std::erase_if(ids, [](TableId id) { return id.hands() > 1; });
        for (const TakeFromMills taking : {TakeFromMills::never, TakeFromMills::always}) {
            Rules rules = usual;
            rules.take_from_mills = taking;
            const int changed =
                expect_plain_values_around({test::small_tables(rules), rules}, ids, usual, 60, meets_mill);
            EXPECT_GE(changed, taking == TakeFromMills::never ? 10 : 0);
            expect_sound(test::small_tables(rules), 500);
        }
    }
}

TEST(HouseTables, DistancesCountMillsThatTakeNothing) {
    const test::TemporaryFolder folder;
    test::solve_up_to(6,
                      {.folder = folder.path(), .rules = {.take_from_mills = TakeFromMills::never}, .distances = true});
    expect_sound(folder.path(), 3000);
}

TEST(HouseTables, TheEndgameLimitBeginsDuringThePlacements) {
    for (const Rules& rules : {Rules{.flying = false, .no_mill_limit = 5, .endgame_limit = 2},
                               Rules{false, 3, false, Variant::lasker, false, false, TakeFromMills::last, 1}}) {
        Rules usual = rules;
        usual.endgame_limit = 0;
        std::vector<TableId> ids = test::tables_up_to(7, rules.variant);
        std::erase_if(ids, [](TableId id) { return id.hands() > 2; });
        const auto is_any = [](const Position& /*position*/, Move /*move*/) { return true; };
        EXPECT_GT(expect_plain_values_around({test::small_tables(rules), rules}, ids, usual, 60, is_any), 0);
        expect_sound(test::small_tables(rules), 500);
    }
}

TEST(HouseTables, WhatCannotBeSolvedIsRefused) {
    const test::TemporaryFolder folder;
    EXPECT_THROW(Solver({.folder = folder.path(), .rules = test::morabaraba_rules, .distances = true}),
                 std::invalid_argument);
    SolveOptions lasker{.rules = {.variant = Variant::lasker, .endgame_limit = 10}};
    EXPECT_EQ(find_unsolvable(lasker), Unsolvable::hands_with_two_limits);
    lasker.rules.count_placements = false;
    EXPECT_EQ(find_unsolvable(lasker), std::nullopt);
}

TEST(HouseTables, NoTableIsBelievedUnderOtherHouseRules) {
    const merel::Setup ending = game_from(smallest_ending).current();
    const TableId id = TableId::of(Variant::nine, 3, 3);
    for (const Rules& asked : {Rules{.take_from_mills = TakeFromMills::never},
                               Rules{.take_from_mills = TakeFromMills::always}, Rules{.endgame_limit = 10}}) {
        EXPECT_EQ(Tablebase(test::small_tables(), asked).probe(ending), std::nullopt);
        EXPECT_FALSE(has_built_in_openings(asked));

        const test::TemporaryFolder folder;
        std::filesystem::copy(test::small_tables() / TableName{id, {}}.file_name(),
                              folder.path() / TableName{id, asked}.file_name());
        const Tablebase renamed{folder.path(), asked};
        EXPECT_EQ(renamed.probe(ending), std::nullopt);
        EXPECT_THAT(renamed.take_problems(),
                    testing::ElementsAre(testing::Field(&TableProblem::fault, TableFault::other_rules)));
    }
    EXPECT_FALSE(has_built_in_openings({.double_mill_takes_two = true}));
    EXPECT_EQ(built_in_stones_for({.take_from_mills = TakeFromMills::never}), 0);
    EXPECT_EQ(built_in_stones_for({.variant = Variant::morabaraba, .endgame_limit = 0}), 0);
    EXPECT_EQ(exact_built_in_stones(test::morabaraba_rules), 7);
    EXPECT_EQ(exact_built_in_stones({.endgame_limit = 10}), 6);
}

// Whatever a probe or a search calls exact must be what a plain search finds.
TEST(HouseTables, TheGamesLengthAndItsRepetitionsAreCounted) {
    std::mt19937_64 random{2};
    Searcher searcher{1};
    int decided = 0;
    int cut_short = 0;
    for (int trial = 0; trial < 400; ++trial) {
        const Rules rules{.flying = false, .no_mill_limit = 7, .repetitions = 2, .max_plies = 3 + trial % 8};
        const auto files = std::make_shared<const Tablebase>(test::small_tables(rules), rules);
        TableSources sources;
        sources.prepare(rules, files.get());
        Game game{rules, {test::position_in(TableId::of(rules.variant, 3 + trial % 2, 3), random)}};
        while (game.moves().size() < 2 && !game.outcome())
            game.play(game.legal_moves()[random() % game.legal_moves().size()]);
        if (game.outcome() || files->probe(game.current())->verdict == Verdict::draw) continue;

        SCOPED_TRACE(to_text(game.start()) + ' ' + to_text(game.moves()) + ' ' + std::to_string(rules.max_plies));
        const Verdict truth = test::plain_value(game).verdict;
        (truth == Verdict::draw ? cut_short : decided) += 1;
        ASSERT_EQ(probe_position(sources, game, {}, false).value.result.value_or(truth), truth);
        const Line line = searcher.run(game, {.depth = 12}, {.tables = files}).lines.front();
        if (line.exact || is_decisive(line.score)) {
            ASSERT_EQ(static_cast<Verdict>((line.score > 0) - (line.score < 0)), truth);
        }
    }
    EXPECT_GT(decided, 10);
    EXPECT_GT(cut_short, 10);
}

}  // namespace merel::tables
