#include <gmock/gmock.h>

#include "tests/support/fixtures.hpp"
#include "tests/support/wire.hpp"

namespace merel::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

// Runs the program in a copy of what Merel 1.0 wrote. The tables there are not the default ones.
class CommandLine : public testing::Test {
protected:
    CommandLine() {
        std::filesystem::copy(data_file("release-1.0"), folder.path(), std::filesystem::copy_options::recursive);
    }

    // A shell reads the arguments. Errors go to `output` too, and a server is stopped once it listens.
    int merel(const std::string& arguments, const std::string& input = "") {
        WirePipe pipe = make_pipe();
        pipe.write_end.send(input);
        pipe.write_end.close();
        Spawned program{{"/bin/sh", "-c", R"(cd "$1"; MEREL=$0; XDG_STATE_HOME=$1 exec "$0" )" + arguments,
                         merel_program().string(), folder.path().string()},
                        pipe.read_end};
        output.clear();
        while (const auto line = program.output().next_line()) {
            output += *line + '\n';
            if (line->starts_with("Listening on")) program.signal(SIGTERM);
        }
        return program.wait();
    }

    const TemporaryFolder folder;
    std::string output;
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

TEST_F(CommandLine, TablesNamesAFolderOrNone) {
    const std::string probe = "position fen WW.W..../...B..B./..B..... w 0 0 0\nprobe\n";
    merel("--tables tables", probe);
    EXPECT_EQ(output, "probe win 1\n");
    merel("--tables none", probe);
    EXPECT_EQ(output, "probe unknown\n");

    for (const std::string call :
         {"", "serve --port 0", "play", "analyse --position d6 --depth 1", "accuracy suite.tsv -depth 1",
          "match -openings generate=random count=1 -openingsout file=book"}) {
        EXPECT_EQ(merel(call + " --tables tables"), 0) << call << '\n' << output;
        EXPECT_EQ(merel(call + " --tables none"), 0) << call << '\n' << output;
        EXPECT_EQ(merel(call + " --tables absent"), 2) << call;
        EXPECT_THAT(output, HasSubstr("tables: absent is not a folder"));
    }
    EXPECT_EQ(merel("match -openings generate=random drawn=true count=1 -openingsout file=book -tables match"), 1);
    EXPECT_THAT(output, HasSubstr("'match' has none"));
}

TEST_F(CommandLine, SolveAndVerifyNeedAFolder) {
    EXPECT_EQ(merel("solve --tables new --max-stones 6 --no-mill-limit 2"), 0) << output;
    EXPECT_EQ(merel("verify --tables new --sample 0"), 0);
    EXPECT_THAT(output, AllOf(HasSubstr("OK: checked 1 table"), HasSubstr("in new")));
    for (const std::string call : {"solve --max-stones 6", "verify"}) {
        EXPECT_EQ(merel(call + " --tables none"), 2);
        EXPECT_THAT(output, HasSubstr("--tables must be a folder"));
    }
}

TEST_F(CommandLine, APositionIsAStringOrTheTurnsThatLeadToIt) {
    const std::string position = to_text(game_from("", "d6 f4 b4").current());
    const std::string pasted = position.substr(0, position.find(' ')) + "\n" + position.substr(position.find(' '));
    for (const std::string& text : {position, pasted, std::string{"d6 f4 b4"}, std::string{"1. d6 f4 2. b4"}}) {
        const std::string flag = " --position '" + text + "'";
        EXPECT_EQ(merel("perft 1" + flag), 0);
        EXPECT_THAT(output, AllOf(HasSubstr("Nodes searched: 21"), Not(HasSubstr("b4:"))));
        EXPECT_EQ(merel("analyse --depth 1" + flag), 0);
        EXPECT_THAT(output, HasSubstr(position));
        EXPECT_EQ(merel("play --two-players" + flag, "b4\n"), 1);
        EXPECT_THAT(output, AllOf(HasSubstr("White's turn"), HasSubstr("Sorry")));
    }
    for (const std::string call : {"perft 1", "play"}) {
        EXPECT_EQ(merel(call + " --position 'd6 f4 d6'"), 2);
        EXPECT_THAT(output, HasSubstr("d6"));
        EXPECT_EQ(merel(call + " --position ''"), 2);
    }
}

TEST_F(CommandLine, TheManPageAndTheCompletionsKnowEverySubcommandsFlags) {
    for (const std::string kind : {"man", "bash", "zsh", "fish"}) {
        EXPECT_EQ(merel("--describe " + kind), 0);
        EXPECT_THAT(output,
                    AllOf(HasSubstr("dialect"), HasSubstr("medium"), HasSubstr("pgnout"), HasSubstr("placements")));
    }
}

}  // namespace
}  // namespace merel::test
