#include <gmock/gmock.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>

#include "tests/support/fixtures.hpp"
#include "tests/tools/play/pseudo_terminal.hpp"
#include "tools/play/board_view.hpp"

namespace merel::test {
namespace {

class PlayScreen : public testing::Test {
protected:
    static void drag(PseudoTerminal& terminal, std::string_view from, std::string_view to) {
        const play::BoardView board{.corner = {1, 1}, .rim = 1};
        const play::Spot start = board.spot_of(parse_point(from).value_or(Point{}));
        const play::Spot end = board.spot_of(parse_point(to).value_or(Point{}));
        terminal.drag(start.row, start.column, end.row, end.column);
    }
    static void click(PseudoTerminal& terminal, std::string_view point) { drag(terminal, point, point); }

    TemporaryFolder folder;
    const std::filesystem::path& home = folder.path();
};

TEST_F(PlayScreen, ANewcomerPressesEnterTwiceAndIsAnswered) {
    PseudoTerminal terminal{home, {}};
    ASSERT_TRUE(terminal.shows("[Easy]"));
    terminal.type("\r");
    ASSERT_TRUE(terminal.shows("Your turn: place a stone"));
    EXPECT_TRUE(terminal.uses_colour());
    terminal.type("\r");
    ASSERT_TRUE(terminal.shows("Merel placed a stone on"));
    ASSERT_TRUE(terminal.shows("1. d6"));
    terminal.click_on("Undo");
    ASSERT_TRUE(terminal.shows("Blue: You               ● ● ● ● ● ● ● ● ●"));
    terminal.click_on("Quit");
    EXPECT_EQ(terminal.wait_for_exit(), 0);
    EXPECT_TRUE(terminal.is_restored());
}

TEST_F(PlayScreen, TheMenuSetsLevelOrderAndFlying) {
    PseudoTerminal terminal{home, {}};
    terminal.click_on("Hard");
    terminal.type("\033OB\033OC\033[B\033[C\r");
    ASSERT_TRUE(terminal.shows("Blue: Merel (hard)"));
    EXPECT_TRUE(terminal.shows("flying off"));
    EXPECT_TRUE(terminal.shows("Merel placed a stone on"));
}

TEST_F(PlayScreen, TheMenuCountsThroughTheSkillsAndComesBackForANewGame) {
    PseudoTerminal terminal{home, {}};
    terminal.click_on("Skill 0");
    terminal.type("\033OC\033OC\033OC\033OD");
    terminal.click_on("Twelve men");
    terminal.type("\r\r");
    EXPECT_TRUE(terminal.shows("White: Merel (skill 2)"));
    ASSERT_TRUE(terminal.shows("1. b6"));  // d6 would lose
    terminal.click_on("[New]");
    terminal.click_on("[Skill 2]");
    ASSERT_TRUE(terminal.shows("[Skill 3]"));
    terminal.click_on("Carry on");
    ASSERT_TRUE(terminal.shows("1. b6"));
    terminal.type("new\ra7\r");
    EXPECT_TRUE(terminal.shows("1. a7"));
}

TEST_F(PlayScreen, KeysMouseAndTypingMakeAMill) {
    PseudoTerminal terminal{home, {"--two-players"}};
    ASSERT_TRUE(terminal.shows("Blue's turn"));
    terminal.type("\033OD\r");
    ASSERT_TRUE(terminal.shows("Blue placed a stone on b6."));
    terminal.type(
        "a2\177"
        "1\r");
    ASSERT_TRUE(terminal.shows("White placed a stone on a1."));
    for (const char* point : {"d6", "g1", "f6"}) click(terminal, point);
    ASSERT_TRUE(terminal.shows("A mill!"));
    EXPECT_TRUE(terminal.shows("▐B▌═══"));
    EXPECT_TRUE(terminal.shows("x▐W▌x"));
    click(terminal, "g1");
    EXPECT_TRUE(terminal.shows("Blue placed a stone on f6, closed a mill and took g1."));
}

TEST_F(PlayScreen, ADraggedStoneWinsAndTheRematchSwapsSides) {
    PseudoTerminal terminal{home, {"--position", "WW.W..../...B..B./..B...W. w 0 0 0"}};
    ASSERT_TRUE(terminal.shows("choose a stone to move"));
    click(terminal, "c3");
    ASSERT_TRUE(terminal.shows("◆"));
    drag(terminal, "g4", "g7");
    click(terminal, "b2");
    ASSERT_TRUE(terminal.shows("You win, because Merel has only two stones left."));
    terminal.type("\033[Z\033[Z\033[Z\r");
    EXPECT_TRUE(terminal.shows("White: Merel (easy)"));
    EXPECT_TRUE(terminal.shows("You 1 : 0 Merel (easy)"));
}

TEST_F(PlayScreen, TheReviewAndThePuzzlesHaveTheirButtons) {
    PseudoTerminal game{home, {"--two-players", "--position", "BB.B..../...W..W./..W...B. w 0 0 0"}};
    ASSERT_TRUE(game.shows("White's turn"));
    game.type("b2-d2\rg4-g7xd2\r");
    game.click_on("[Review]");
    EXPECT_TRUE(game.shows("White lost the game at 1. b2-d2"));
    game.type("retry\r");
    ASSERT_TRUE(game.shows("Mistake 1 of 1"));
    game.click_on("[Back]");
    ASSERT_TRUE(game.shows("mended 0 of 1"));
    game.click_on("[Retry]");
    ASSERT_TRUE(game.shows("Mistake 1 of 1"));
    game.type("quit\r");
    EXPECT_EQ(game.wait_for_exit(), 0);
    EXPECT_THAT(read_file(home / ".local/state/merel/last-game.pgn"), HasSubstr("g4-g7xd2"));

    write_file(home / "p.pgn",
               "[Puzzle \"win\"]\n[Difficulty \"easy\"]\n[FEN \"BWBWB.BW/.....W.W/W....... w 0 0 49\"]\n1. d2-d1");
    PseudoTerminal quiz{home, {(home / "p.pgn").string()}};
    ASSERT_TRUE(quiz.shows("White to move and win."));
    drag(quiz, "d2", "d1");
    ASSERT_TRUE(quiz.shows("Right!"));
    quiz.click_on("[Next]");
    EXPECT_EQ(quiz.wait_for_exit(), 0);
    EXPECT_TRUE(quiz.shows("You solved 1 of 1 puzzle"));
}

TEST_F(PlayScreen, TheOlderMouseReportsWorkToo) {
    PseudoTerminal terminal{home, {"--two-players"}, {"TERM=screen"}};
    ASSERT_TRUE(terminal.shows("Blue's turn"));
    for (const char* point : {"a7", "g1"}) click(terminal, point);
    EXPECT_TRUE(terminal.shows("1. a7        g1"));
}

TEST_F(PlayScreen, TypingAheadHurriesTheComputer) {
    PseudoTerminal terminal{home, {"--level", "max", "--second", "--movetime", "3600000"}};
    ASSERT_TRUE(terminal.shows("Merel is thinking"));
    terminal.type("xa1\r");
    EXPECT_TRUE(terminal.shows("Merel placed a stone on"));
}

TEST_F(PlayScreen, ReadsWithoutColourOrUnicode) {
    PseudoTerminal terminal{home, {"--two-players"}, {"NO_COLOR=1", "LC_ALL=C"}};
    ASSERT_TRUE(terminal.shows("Blue's turn"));
    terminal.type("b6\ra1\rd6\rg1\rf6\r");
    ASSERT_TRUE(terminal.shows(" B ========= B ========="));
    EXPECT_TRUE(terminal.shows("xWx"));
    EXPECT_FALSE(terminal.uses_colour());
    EXPECT_TRUE(std::ranges::all_of(terminal.output(), [](unsigned char byte) { return byte < 0x80; }));
}

TEST_F(PlayScreen, EverySignalRestoresTheTerminal) {
    for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGABRT}) {
        // Max is in the middle of an hour's thought.
        PseudoTerminal terminal{home, {"--level", "max", "--second", "--movetime", "3600000"}};
        ASSERT_TRUE(terminal.shows("Merel is thinking"));
        EXPECT_FALSE(terminal.is_restored());
        terminal.signal(number);
        const int status = terminal.wait_for_exit();
        EXPECT_EQ(WTERMSIG(status), number == SIGQUIT ? 0 : number);
        EXPECT_TRUE(terminal.is_restored()) << number;
    }
}

TEST_F(PlayScreen, AGameOutlivesItsWindow) {
    {
        PseudoTerminal terminal{home, {"--two-players"}};
        ASSERT_TRUE(terminal.shows("Blue's turn"));
        terminal.type("d6\rf4\r");
        ASSERT_TRUE(terminal.shows("White placed a stone on f4."));
        terminal.hang_up();
        static_cast<void>(terminal.wait_for_exit());
    }
    PseudoTerminal terminal{home, {}};
    terminal.click_on("Carry on");
    ASSERT_TRUE(terminal.shows("White placed a stone on f4."));
    terminal.type("\003");
    EXPECT_EQ(WTERMSIG(terminal.wait_for_exit()), SIGINT);
    EXPECT_TRUE(terminal.shows("merel play --resume"));
    EXPECT_TRUE(PseudoTerminal(home, {"--resume"}).shows("White: Player 2"));
}

TEST_F(PlayScreen, AnUnfinishedGameIsNotLostToTheNext) {
    const auto play_and_leave = [&](const std::vector<std::string>& arguments, const std::string& point) {
        PseudoTerminal terminal{home, arguments};
        EXPECT_TRUE(terminal.shows("'s turn"));
        terminal.type(point + "\r");
        EXPECT_TRUE(terminal.shows("placed a stone on " + point));
        terminal.type("\003");
        static_cast<void>(terminal.wait_for_exit());
        return terminal.output().find("An earlier game is unfinished") != std::string::npos;
    };
    EXPECT_FALSE(play_and_leave({"--two-players", "--plain"}, "d6"));
    EXPECT_FALSE(play_and_leave({"--resume"}, "f4"));
    EXPECT_TRUE(play_and_leave({"--two-players", "--variant", "twelve"}, "b6"));
    const std::filesystem::path state = home / ".local/state/merel";
    EXPECT_THAT(read_file(state / "unfinished-game.pgn"), testing::HasSubstr("1. d6 f4 *"));
    EXPECT_THAT(read_file(state / "last-game.pgn"), testing::HasSubstr("1. b6 *"));

    write_file(state / "last-game.pgn", "1. a1 *\n1. a4 *\n");
    EXPECT_FALSE(play_and_leave({"--two-players"}, "g7"));
    EXPECT_EQ(read_file(state / "last-game.pgn"), "1. a1 *\n1. a4 *\n");
    EXPECT_THAT(read_file(state / "unfinished-game-2.pgn"), testing::HasSubstr("1. g7 *"));
}

TEST_F(PlayScreen, ALoadedGameHasItsOwnStones) {
    write_file(home / "game.txt", "1. d6 f4\n");
    PseudoTerminal terminal{home, {"game.txt"}};
    EXPECT_TRUE(terminal.shows("White     Black"));
    EXPECT_TRUE(terminal.shows("Black: Merel (easy)"));
    EXPECT_EQ(terminal.screen().find("Blue"), std::string::npos);
}

TEST_F(PlayScreen, EveryPageFitsTheLeastWindowAndASmallerOneSaysSo) {
    PseudoTerminal terminal{home, {"--first"}, {}, 22, 62};
    ASSERT_TRUE(terminal.shows("[Quit]"));
    for (const auto& [command, last_words] :
         {std::pair{"rules\r", "players' turns."}, {"tips\r", "mills ready."}, {"help\r", "leave"}}) {
        terminal.type(command);
        EXPECT_TRUE(terminal.shows(last_words));
    }
    terminal.type(" ");
    ASSERT_TRUE(terminal.shows("[Quit]"));
    terminal.resize(10, 40);
    ASSERT_TRUE(terminal.shows("Please enlarge the window"));
    terminal.resize(30, 100);
    EXPECT_TRUE(terminal.shows("Tip:"));
}

TEST_F(PlayScreen, ALesserTerminalGetsPlainLines) {
    for (const auto& [name, rows] : {std::pair{"TERM=dumb", 24}, {"TERM=unheard-of", 24}, {"TERM=xterm", 21}}) {
        // Curses keeps a block for itself when it does not know the terminal.
        PseudoTerminal terminal{home, {"--two-players"}, {name, "ASAN_OPTIONS=detect_leaks=0"}, rows};
        ASSERT_TRUE(terminal.shows("Blue's turn"));
        terminal.type("d6\n");
        ASSERT_TRUE(terminal.shows("----(B)----"));
        terminal.type("\004");
        EXPECT_EQ(terminal.wait_for_exit(), 0) << terminal.output();
        EXPECT_TRUE(terminal.is_restored());
    }
}

}  // namespace
}  // namespace merel::test
