#include "tests/tools/program_test.hpp"

namespace merel::test {
namespace {

using namespace testing;

// Runs the program in a copy of what Merel 1.0 wrote. The tables there are not the default ones.
class CommandLine : public ProgramTest {
protected:
    CommandLine() {
        std::filesystem::copy(data_file("release-1.0"), folder.path(), std::filesystem::copy_options::recursive);
    }
};

TEST_F(CommandLine, EveryFlagOfRelease1IsAccepted) {
    std::ifstream calls{folder.path() / "calls.txt"};
    int count = 0;
    for (std::string call; std::getline(calls, call);) {
        if (call.starts_with('#')) continue;
        EXPECT_EQ(merel(call), 0) << call << '\n' << output;
        ++count;
    }
    EXPECT_GT(count, 30);
}

TEST_F(CommandLine, ACallSaysWhatItDidAndExitsAccordingly) {
    expect("", 0, "");
    expect("--option 'Move Overhead=5' --option level=easy", 0, "");
    expect("--version", 0, HasSubstr("Merel 1."));
    expect("--help", 0, HasSubstr("serve"));
    expect("help perft", 0, HasSubstr("merel perft N"));
    expect("perft 3", 0, HasSubstr("Nodes searched: 12144"));
    expect("--dialect xboard", 2, HasSubstr("uci, ugi, gbgp or sanmill"));
    expect("--option Level=x", 2, HasSubstr("--option: Level must be easy"));
    expect("--fast", 2, HasSubstr("--fast"));
    expect("prft", 2, HasSubstr("no subcommand 'prft'"));
    expect("serve", 2, HasSubstr("--port"));
    expect("serve --port 65536", 2, HasSubstr("0 to 65535"));
    expect("serve --port 0 --address here", 2, HasSubstr("in digits"));
}

TEST_F(CommandLine, TablesNamesAFolderOrNone) {
    // The ending is built in too, so only a complaint about their rules shows that the files were read.
    const std::string probe = "setoption Flying off\nposition fen WW.W..../...B..B./..B..... w 0 0 0\nprobe\n";
    merel("--tables tables", probe);
    EXPECT_THAT(output, HasSubstr("are for other rules"));
    merel("--tables none", probe);
    EXPECT_EQ(output, "probe win 1\n");

    for (const std::string call :
         {"", "serve --port 0", "play", "analyse --position d6 --depth 1", "accuracy suite.tsv -depth 1",
          "match -openings generate=random count=1 -openingsout file=book"}) {
        EXPECT_EQ(merel(call + " --tables tables"), 0) << call << '\n' << output;
        EXPECT_EQ(merel(call + " --tables none"), 0) << call << '\n' << output;
        expect(call + " --tables absent", 2, HasSubstr("tables: absent is not a folder"));
    }
    expect("match -openings generate=random drawn=true count=1 -openingsout file=book -tables match", 1,
           HasSubstr("'match' has none"));
}

TEST_F(CommandLine, SolveAndVerifyNeedAFolder) {
    EXPECT_EQ(merel("solve --tables new --max-stones 6 --no-mill-limit 2"), 0) << output;
    expect("verify --tables new --sample 0", 0, AllOf(HasSubstr("OK: checked 1 table"), HasSubstr("in new")));
    for (const std::string call : {"solve --max-stones 6", "verify"}) {
        expect(call + " --tables none", 2, HasSubstr("--tables must be a folder"));
    }
}

TEST_F(CommandLine, APositionIsAStringOrTheTurnsThatLeadToIt) {
    const std::string position = to_text(game_from("", "d6 f4 b4").current());
    const std::string pasted = position.substr(0, position.find(' ')) + "\n" + position.substr(position.find(' '));
    for (const std::string& text : {position, pasted, std::string{"d6 f4 b4"}, std::string{"1. d6 f4 2. b4"}}) {
        const std::string flag = " --position '" + text + "'";
        expect("perft 1" + flag, 0, AllOf(HasSubstr("Nodes searched: 21"), Not(HasSubstr("b4:"))));
        expect("analyse --depth 1" + flag, 0, HasSubstr(position));
        EXPECT_EQ(merel("play --two-players" + flag, "b4\n"), 1);
        EXPECT_THAT(output, AllOf(HasSubstr("Black's turn"), HasSubstr("Sorry")));
    }
    for (const std::string call : {"perft 1", "play"}) {
        expect(call + " --position 'd6 f4 d6'", 2, HasSubstr("d6"));
        EXPECT_EQ(merel(call + " --position ''"), 2);
    }
}

TEST_F(CommandLine, TheManPageAndTheCompletionsKnowEverySubcommandsFlags) {
    for (const std::string kind : {"man", "bash", "zsh", "fish"}) {
        expect("--describe " + kind, 0,
               AllOf(HasSubstr("dialect"), HasSubstr("medium"), HasSubstr("pgnout"), HasSubstr("placements")));
    }
}

}  // namespace
}  // namespace merel::test
