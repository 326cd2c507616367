#include <gmock/gmock.h>

#include "tests/tools/play/evening.hpp"

// Saving and loading.
namespace merel::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class PlayFiles : public testing::Test {
protected:
    const TemporaryFolder folder;
    const std::string file = (folder.path() / "my game.pgn").string();
    const std::string other_file = (folder.path() / "other.pgn").string();
    const std::string load = "load " + file + '\n';
    const std::string save = "save " + file + '\n';
};

TEST_F(PlayFiles, ASkillIsKeptInASavedGameAndARematch) {
    Evening before{{}};
    EXPECT_THAT(before.say("level 21"), HasSubstr("a skill from 0 to 20"));
    EXPECT_THAT(before.say("level 9\nd6\n" + save), HasSubstr("White: Merel (skill 9)"));
    Evening after{two_people};
    EXPECT_THAT(after.say(load + "resign\nrematch"), HasSubstr("Blue: Merel (skill 9)"));
    EXPECT_THAT(after.say("level max"), HasSubstr("Blue: Merel (max)"));
}

TEST_F(PlayFiles, ASavedGameComesBackWithItsPlayersRulesAndResult) {
    Evening before{{Level::hard, Side::black}, game_from("", "", {.flying = false, .no_mill_limit = 30})};
    before.say("a1\nresign\nsave \"" + file + '"');
    Evening after{two_people};
    EXPECT_THAT(after.say(load), HasSubstr("because you resigned"));
    EXPECT_EQ(after.moves(), before.moves());
    EXPECT_EQ(after.session().players(), before.session().players());
    EXPECT_EQ(after.session().game().rules(), before.session().game().rules());
}

TEST_F(PlayFiles, AGameIsNotReplacedUnaskedAndABadOneCostsNothing) {
    write_file(file, "1. d6 d6\n");
    Evening evening{two_people, game_from("", "f4")};
    EXPECT_THAT(evening.say(load), HasSubstr("game.pgn, line 1: "));
    EXPECT_THAT(evening.say("load " + other_file), HasSubstr("No such file"));
    EXPECT_THAT(evening.say("save " + other_file + "/x"), HasSubstr("No such file"));
    EXPECT_THAT(evening.say(save), HasSubstr("exists"));
    EXPECT_EQ(read_file(file), "1. d6 d6\n");
    evening.say(save + "b4\nsave");
    EXPECT_THAT(read_file(file), HasSubstr("1. f4 b4"));

    write_file(file, "1. a1 {saved here since, from another window}\n");
    EXPECT_THAT(evening.say("save"), HasSubstr("exists"));
    EXPECT_THAT(read_file(file), HasSubstr("another window"));
}

TEST_F(PlayFiles, OtherWorkIsNeverReplacedInAnyGame) {
    for (const std::string work : {
             "1. d6 *\n1. f4 *\n",
             "W......./......../B....... w 9 9 0\n.W....../......../B....... w 9 9 0\n",
             "W......./......../B....... w 11 11 0\n.W....../......../B....... w 11 11 0\n",
             "[Variant \"Russian Mill\"]\n\n1. d6 *\n\n[Variant \"Russian Mill\"]\n\n1. f4 *\n",
             "Dear diary,\nI lost again.\n",
         }) {
        for (const Variant variant : all_variants) {
            write_file(file, work);
            EXPECT_THAT(Evening(two_people, Game{{.variant = variant}}).say(save + save), HasSubstr("would be lost"));
            EXPECT_EQ(read_file(file), work);
        }
    }
}

TEST_F(PlayFiles, OfSeveralGamesTheFirstIsLoaded) {
    write_file(file, "1. d6 *\n1. f4 *\n");
    Evening evening{two_people};
    EXPECT_THAT(evening.say(load), HasSubstr("there is more at line 2"));
    EXPECT_EQ(evening.moves(), "d6");
}

TEST_F(PlayFiles, ASetUpFromSanmillIsSavedInItsForm) {
    const std::string tag = "[FEN \"******@*/OO*****O/***O***@ b p p 4 5 2 6 0 0 0 0 0 0 0 0 7\"]";
    write_file(file, tag + "\n1... d2");
    Evening{two_people}.say(load + "f4\nsave " + other_file);
    EXPECT_THAT(read_file(other_file), HasSubstr(tag));
}

TEST_F(PlayFiles, ALoadedGameKeepsItsColoursAlsoWhenSavedAgain) {
    write_file(file, "1. d6 {the usual} f4 2. b4 {too soon} d2\n");
    Evening evening{{}};
    evening.say(load);
    EXPECT_THAT(evening.say("undo\na1\nf4\nf4-f2\nrules\nhint\nsave " + other_file),
                AllOf(HasSubstr("White: You"), HasSubstr("Black: Merel"), HasSubstr("-- W --"),
                      HasSubstr("White starts"), Not(HasSubstr("Blue"))));
    EXPECT_THAT(read_file(other_file), AllOf(HasSubstr("{the usual}"), Not(HasSubstr("too soon"))));
    evening.say("load " + other_file);
    EXPECT_EQ(evening.session().colours(), Colours{});
    evening.say("load " + data_file("release-1.0/saved-game.pgn").string());
    EXPECT_EQ(evening.session().colours(), play_colours);
}

TEST_F(PlayFiles, AFinishedGameStaysThatOfItsPlayers) {
    write_file(
        file, "[White \"Anna\"]\n[Black \"Ben\"]\n[FEN \"BB.B..../...W..W./..W...B. w 0 0 0\"]\n\n1. b2-d2 g4-g7xd2\n");
    Evening evening{{}};
    EXPECT_THAT(evening.say(load + "review\nsave " + other_file),
                AllOf(HasSubstr("Black wins, because White has only two stones"),
                      HasSubstr("White lost the game at 1."), HasSubstr("\nBlack: 0 inaccuracies")));
    EXPECT_THAT(read_file(other_file), AllOf(HasSubstr("[White \"Anna\"]"), HasSubstr("[Result \"0-1\"]")));
    EXPECT_EQ(evening.session().wins_of(Side::black), 0);

    write_file(file, "[Termination \"time forfeit\"]\n\n1. d6 1-0\n");
    EXPECT_THAT(evening.say(load), HasSubstr("White wins, as the record says."));
}

TEST_F(PlayFiles, AGameThatRanPastADrawIsThatDraw) {
    write_file(file, "[FEN \"WW....../BBWWWB../........ w 0 0 49\"]\n\n1. f4-g4 b6-c5 2. g4-g7xc5 1-0\n");
    Evening evening{two_people};
    EXPECT_THAT(evening.say(load + "review"), AllOf(HasSubstr("A draw at 1. f4-g4: 50 plies"),
                                                    Not(HasSubstr("White wins,")), Not(HasSubstr("lost the game"))));
    evening.say("save " + other_file + "\nundo");
    EXPECT_THAT(read_file(other_file), HasSubstr("g4-g7xc5"));
    EXPECT_EQ(evening.moves(), "");
}

TEST_F(PlayFiles, OneFilesRulesDoNotPassToTheNext) {
    write_file(file, "[NMoveRule \"100\"]\n[Flying \"false\"]\n\n1. d6 *\n");
    write_file(other_file, "1. f4 *\n");
    Evening evening{two_people};
    EXPECT_THAT(evening.say(load), HasSubstr("(flying off, no-mill-limit 100)"));
    evening.say("load " + other_file);
    EXPECT_EQ(evening.session().game().rules(), Rules{});
}

}  // namespace
}  // namespace merel::test
