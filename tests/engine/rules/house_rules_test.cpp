#include <gmock/gmock.h>

#include "engine/rules/legality.hpp"
#include "tests/support/fixtures.hpp"

namespace merel::test {
namespace {

std::optional<MoveFault> fault_in(const Game& game, std::string_view turn) {
    return find_fault(game.position(), game.rules(), *parse_move(turn));
}

constexpr std::string_view quiet_ending = "W...B.../.W.B.BW./B...W... w 0 0 0";
constexpr std::string_view round_trip = "a7-d7 g1-g4 d7-a7 g4-g1 ";

}  // namespace

TEST(Morabaraba, AStoneMayNotRunStraightBack) {
    const std::string run = "d6-d5xe3 a1-a4";
    EXPECT_EQ(fault_in(game_from(running_mill, run, morabaraba_rules), "d5-d6xa4"), MoveFault::barred);
    EXPECT_EQ(fault_in(game_from(running_mill, run, twelve_rules), "d5-d6xa4"), std::nullopt);
    const Game later = game_from(running_mill, run + " b6-a7 a4-a1 a7-b6 a1-a4", morabaraba_rules);
    EXPECT_EQ(fault_in(later, "d5-d6xa4"), std::nullopt);
}

TEST(Morabaraba, APositionWithABanIsAnotherThanWithout) {
    const Game game = game_from(running_mill, "d6-d5xe3 a1-a4 b6-a7 a4-a1 a7-b6", morabaraba_rules);
    EXPECT_EQ(game.position().key(), game.history()[1].position.key());
    EXPECT_EQ(game.occurrences(game.position()), 1);
}

TEST(Morabaraba, AnotherStoneMayGoWhereOneIsBarred) {
    const std::string board = "WB....B./WB....BW/WB....BW w 0 0 0";
    const Game game = game_from(board + " ban:a7-a4", "", morabaraba_rules);
    EXPECT_EQ(to_text(legal_moves(game.position(), morabaraba_rules)), "b4-a4");
}

TEST(Morabaraba, AFullBoardDrawsWhateverTheOption) {
    EXPECT_EQ(game_from(all_but_full, "c4", morabaraba_rules).outcome(), Outcome{Ending::full_board});
}

TEST(HouseRules, ADoubleMillTakesTwoAndProtectionIsJudgedAgain) {
    const Game game = game_from(double_mill, "", {.double_mill_takes_two = true});
    EXPECT_EQ(fault_in(game, "f6xe3"), MoveFault::must_capture_again);
    EXPECT_EQ(fault_in(game, "f6xe3xa1"), std::nullopt);
    EXPECT_EQ(fault_in(game, "f6xa1xe3"), MoveFault::victim_in_mill);
    EXPECT_EQ(fault_in(game, "f6xe3xe3"), MoveFault::no_victim);
    EXPECT_EQ(captures_after(*parse_move("f6xe3"), game).size(), 3U);
    EXPECT_EQ(fault_in(game_from(double_mill), "f6xe3xa1"), MoveFault::takes_too_many);
    const Rules sparing{.double_mill_takes_two = true, .take_from_mills = TakeFromMills::never};
    EXPECT_EQ(fault_in(game_from(double_mill, "", sparing), "f6xe3"), std::nullopt);
    EXPECT_EQ(fault_in(game_from("....B.B./WW.WW.../........ w 1 1 0", "", game.rules()), "f6xa1"), std::nullopt);
}

TEST(HouseRules, AMillThatTakesNothingLeavesTheClockRunning) {
    const Rules rules{.take_from_mills = TakeFromMills::never};
    EXPECT_EQ(game_from("....BBB./WW....../........ w 6 6 7", "f6", rules).clock(), 8);
    EXPECT_EQ(fault_in(game_from(double_mill, "", {.take_from_mills = TakeFromMills::always}), "f6xa1"), std::nullopt);
}

TEST(HouseRules, TheEndgameLimitBeginsWithThreeStonesAndAnEmptyHand) {
    const Rules rules{.endgame_limit = 5};
    const Game placing = game_from("W...B.../.W.B.B../B....... w 1 1 20", "", rules);
    EXPECT_EQ(placing.outcome(), std::nullopt);
    EXPECT_EQ(rules.plies_to_draw(placing.position(), placing.clock()), 1);
    EXPECT_EQ(game_from(to_text(placing.current()), "e3", rules).outcome(), Outcome{Ending::no_mill});
    EXPECT_EQ(rules.limit_in(game_from(quiet_ending).position()), 50);
    const Position ending = game_from("W...B.../.W.B.B../B...W... w 0 0 0").position();
    EXPECT_EQ(morabaraba_rules.limit_in(ending), 10);
    EXPECT_EQ((Rules{.variant = Variant::morabaraba, .endgame_limit = 0}.limit_in(ending)), 50);
    EXPECT_EQ((Rules{.no_mill_limit = 0, .endgame_limit = 70}.limit_in(ending)), 70);
    EXPECT_EQ(Rules{.endgame_limit = 70}.normalised(), Rules{});
}

TEST(HouseRules, TheAgreedOccurrenceDraws) {
    for (const int repetitions : {0, 2, 3, 4}) {
        std::string turns;
        for (int occurrence = 2; occurrence <= 4; ++occurrence) {
            const Game game = game_from(quiet_ending, turns += round_trip, {.repetitions = repetitions});
            EXPECT_EQ(game.outcome().has_value(), repetitions > 0 && occurrence >= repetitions) << repetitions;
        }
    }
    EXPECT_EQ(game_from(quiet_ending, "a7-d7 g1-g4", {.repetitions = 2}).repeated().size(), 3U);
}

TEST(HouseRules, AGameIsDrawnAtItsLongestUnlessThatPlyWins) {
    EXPECT_EQ(game_from("", "d6 f4", {.max_plies = 3}).from_here().plies_to_max(), 1);
    EXPECT_EQ(game_from("", "d6 f4 d2", {.max_plies = 3}).outcome(), Outcome{Ending::max_plies});
    EXPECT_EQ(game_from("", "d6 f4 d2 b4", {.max_plies = 3}).passed_draw(), (Draw{Ending::max_plies, 3}));
    EXPECT_EQ(game_from("WW..B.../...B..B./......W. w 0 0 0", "c3-g7xf4", {.max_plies = 1}).outcome(),
              (Outcome{Ending::two_stones, Side::white}));
}

}  // namespace merel::test
