// An engine that is rebuilt under the same name.
#include <fstream>

#include "tests/tools/match/support.hpp"

namespace merel::match {
namespace {

namespace fs = std::filesystem;

class Builds : public MatchFixture {
protected:
    Builds() { build("first"); }

    // What follows a program's last section is never loaded.
    void build(const std::string& version, const std::string& name = "new") const {
        fs::remove(path(name));
        fs::copy_file(MOCK_ENGINE, path(name));
        std::ofstream{path(name), std::ios::app} << version;
    }

    void write_script(const std::string& name, const std::string& commands) const {
        test::write_file(path(name), "#!/bin/sh\n" + commands + "\n");
        if (!name.ends_with(".sh")) fs::permissions(path(name), fs::perms::owner_all);
    }

    [[nodiscard]] Strings call(const std::string& engine, const std::string& more = "") const {
        return Strings{"-engine", "name=a", "dir=" + path("")} + flags_of(engine) + mock("b") +
               flags_of("-each depth=1 -maxmoves 1 -rounds 1 -openings generate=random " + more);
    }

    // "no error" if it is resumed.
    [[nodiscard]] std::string resume(const std::string& engine) const {
        return error_from([&] { return play(call(engine, "-resume -rounds 2")); });
    }
};

TEST_F(Builds, AnotherOneIsNotResumedHoweverItIsStarted) {
    write_script("replaces", "exec ./new uci");
    write_script("waits", "./new uci; exit");
    write_script("script.sh", "exec ./new uci");
    Strings engines{"cmd=./new arg=uci", "cmd=env arg=./new arg=uci"};
    if (fs::exists("/proc/self/exe")) engines = engines + Strings{"cmd=replaces", "cmd=waits", "cmd=sh arg=script.sh"};
    for (const std::string& engine : engines) {
        fs::remove(path("games.pgn"));
        EXPECT_TRUE(play(call(engine)).succeeded);
        const std::string before = test::read_file(path("games.pgn")) + "[Event \"Mer";
        test::write_file(path("games.pgn"), before);
        build("second");
        EXPECT_TRUE(has_text(resume(engine), "played by another build of a")) << engine;
        EXPECT_EQ(test::read_file(path("games.pgn")), before);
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
    const std::string refusal = resume("cmd=new arg=uci");
    EXPECT_EQ(resume("cmd=new arg=uci " + refusal.substr(refusal.rfind("build="))), "no error");
    EXPECT_TRUE(has_text(resume("cmd=copy arg=uci build=v2"), "another build of a"));
}

TEST_F(Builds, ShardsOfDifferentOnesAreNotMerged) {
    const auto report = [&](const std::string& engine) {
        for (const std::string shard : {"1", "2"}) {
            build(shard);
            fs::remove(path(shard));
            EXPECT_TRUE(play(call(engine, "-rounds 2 -shard " + shard + "/2"), shard).succeeded);
        }
        return error_from([&] { return run({"-report", path("1"), path("2")}); });
    };
    EXPECT_TRUE(has_text(report("cmd=new arg=uci"), "their builds differ"));
    EXPECT_EQ(report("cmd=new arg=uci build=v1"), "no error");
}

TEST_F(Builds, OneThatChangesDuringAMatchStopsIt) {
    write_script("grows", "echo '# again' >> grows; exec ./new uci");
    EXPECT_TRUE(has_text(error_from([&] { return play(call("cmd=grows restart=on")); }), "build of a has changed"));
    EXPECT_EQ(games().size(), 1);
}

TEST_F(Builds, GamesThatRecordNoneAreHeldToTheEnginesName) {
    EXPECT_TRUE(play(call("cmd=new arg=uci")).succeeded);
    const std::string old = replaced(test::read_file(path("games.pgn")), "Build \"", "Other \"");
    test::write_file(path("games.pgn"), replaced(old, "\"Mock\"", "\"Mock 0.9\""));
    EXPECT_TRUE(has_text(resume("cmd=new arg=uci"), "another build of a: 'Mock 0.9', and this is 'Mock'"));
    test::write_file(path("old.pgn"), old);
    EXPECT_TRUE(has_text(error_from([&] {
                             return run({"-report", path("games.pgn"), path("old.pgn")});
                         }),
                         "one is 'Mock 0.9' and the other 'Mock'"));
    EXPECT_TRUE(
        has_text(play(call("cmd=new arg=uci", "-resume"), "old.pgn").progress, "did not record the engines' builds"));
}

}  // namespace
}  // namespace merel::match
