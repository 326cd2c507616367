// An engine that is rebuilt under the same name.
#include <fstream>

#include "tests/tools/match/support.hpp"

namespace merel::match {
namespace {

class Builds : public MatchFixture {
protected:
    Builds() { build("first"); }

    // What follows a program's last section is never loaded.
    void build(const std::string& version, const std::string& name = "new") const {
        fs::remove(name);
        fs::copy_file(MOCK_ENGINE, name);
        std::ofstream{name, std::ios::app} << version;
    }

    void write_script(const std::string& name, const std::string& commands) const {
        write_file(name, "#!/bin/sh\n" + commands + "\n");
        if (!name.ends_with(".sh")) fs::permissions(name, fs::perms::owner_all);
    }

    static std::string call(const std::string& engine, const std::string& more = "") {
        return "-engine name=a " + engine + mock("b") +
               "-each depth=1 -maxmoves 1 -rounds 1 -openings generate=random " + more;
    }

    // "no error" if it is resumed.
    static std::string resume(const std::string& engine) { return refusal(call(engine, "-resume -rounds 2")); }
};

TEST_F(Builds, AnotherOneIsNotResumedHoweverItIsStarted) {
    write_script("replaces", "exec ./new uci");
    write_script("waits", "./new uci; exit");
    write_script("script.sh", "exec ./new uci");
    Strings engines{"cmd=./new arg=uci", "cmd=env arg=./new arg=uci"};
    if (fs::exists("/proc/self/exe"))
        engines.insert(engines.end(), {"cmd=replaces", "cmd=waits", "cmd=sh arg=script.sh"});
    for (const std::string& engine : engines) {
        fs::remove("games.pgn");
        EXPECT_TRUE(play(call(engine)).succeeded);
        const std::string before = read_file("games.pgn") + "[Event \"Mer";
        write_file("games.pgn", before);
        build("second");
        EXPECT_TRUE(has_text(resume(engine), "played by another build of a")) << engine;
        EXPECT_EQ(read_file("games.pgn"), before);
        build("first");
        EXPECT_EQ(resume(engine), "no error") << engine;
        EXPECT_EQ(games().size(), 4);
    }
}

TEST_F(Builds, AScriptIsPartOfOneAndALogIsNot) {
    write_script("script.sh", "echo started >> \"$1\"; exec ./new uci");
    const std::string engine = "cmd=sh arg=script.sh arg=log";
    EXPECT_TRUE(play(call(engine)).succeeded);
    EXPECT_EQ(resume(engine), "no error");
    write_script("script.sh", "exec ./new uci weak");
    EXPECT_TRUE(has_text(resume(engine), "another build of a"));
}

TEST_F(Builds, ACopyElsewhereIsTheSameAndTheUserCanVouchForAnother) {
    EXPECT_TRUE(play(call("cmd=new arg=uci")).succeeded);
    build("first", "copy");
    EXPECT_EQ(resume("cmd=copy arg=uci"), "no error");
    build("second");
    const std::string advice = resume("cmd=new arg=uci");
    EXPECT_EQ(resume("cmd=new arg=uci " + advice.substr(advice.rfind("build="))), "no error");
    EXPECT_TRUE(has_text(resume("cmd=copy arg=uci build=v2"), "another build of a"));
}

TEST_F(Builds, ShardsOfDifferentOnesAreNotMerged) {
    const auto report = [&](const std::string& engine) {
        for (const std::string shard : {"1", "2"}) {
            build(shard);
            fs::remove(shard);
            EXPECT_TRUE(play(call(engine, "-rounds 2 -shard " + shard + "/2"), shard).succeeded);
        }
        return refusal("-report 1 2");
    };
    EXPECT_TRUE(has_text(report("cmd=new arg=uci"), "their builds differ"));
    EXPECT_EQ(report("cmd=new arg=uci build=v1"), "no error");
}

TEST_F(Builds, OneThatChangesDuringAMatchStopsIt) {
    write_script("grows", "echo '# again' >> grows; exec ./new uci");
    EXPECT_TRUE(has_text(refusal(call("cmd=grows restart=on")), "build of a has changed"));
    EXPECT_EQ(games().size(), 1);
}

TEST_F(Builds, GamesThatRecordNoneAreHeldToTheEnginesName) {
    EXPECT_TRUE(play(call("cmd=new arg=uci")).succeeded);
    const std::string old = replaced(read_file("games.pgn"), "Build \"", "Other \"");
    write_file("games.pgn", replaced(old, "\"Mock\"", "\"Mock 0.9\""));
    EXPECT_TRUE(has_text(resume("cmd=new arg=uci"), "another build of a: 'Mock 0.9', and this is 'Mock'"));
    write_file("old.pgn", old);
    EXPECT_TRUE(has_text(refusal("-report games.pgn old.pgn"), "one is 'Mock 0.9' and the other 'Mock'"));
    EXPECT_TRUE(
        has_text(play(call("cmd=new arg=uci", "-resume"), "old.pgn").progress, "did not record the engines' builds"));
}

}  // namespace
}  // namespace merel::match
