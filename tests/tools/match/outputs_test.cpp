#include <zlib.h>

#include <array>

#include "tests/tools/match/support.hpp"

namespace merel::match {
namespace {

using Outputs = MatchFixture;

TEST_F(Outputs, AreComparedAsFiles) {
    write_file("old", "");
    fs::create_hard_link("old", "hard");
    fs::create_symlink("old", "soft");
    fs::create_symlink("new", "dangling");
    fs::create_directory_symlink(".", "here");
    const auto clash = [](const std::string& one, const std::string& another) {
        return error_from([&] { return config_of(short_match + "-pgnout " + one + " -log " + another); }) != "no error";
    };
    for (const char* name : {"old", "./old", "hard", "soft", "here/old"})
        EXPECT_TRUE(clash(name, "old") && clash("old", name)) << name;
    for (const char* name : {"new", "./new", "dangling", "here/new"})
        EXPECT_TRUE(clash(name, "new") && clash("new", name)) << name;
    EXPECT_FALSE(clash("new", "old") || clash("old", "new") || clash("new", "newer") ||
                 clash("/dev/null", "/dev/null"));
}

TEST_F(Outputs, NeverReplaceAnInputOrEachOther) {
    write_file("book", "1. d6 *\n");
    write_file("saved", R"({"format": "merel-match", "version": 1, "arguments": []})");
    for (const char* flags :
         {"-pgnout book", "-epdout book", "-log book", "-each stderr=book", "-config outname=book", "-epdout games.pgn",
          "-log games.pgn", "-each stderr=games.pgn", "-config outname=games.pgn", "-pgnout saved -config file=saved",
          "-engine cmd=book -openings generate=random -log book"}) {
        EXPECT_TRUE(has_text(refusal(short_match + "-openings file=book " + flags), "would write over")) << flags;
    }
    EXPECT_TRUE(has_text(refusal("-openings file=book -openingsout file=book"), "would write over"));
    EXPECT_EQ(read_file("book"), "1. d6 *\n");
}

TEST_F(Outputs, ThatCannotBeWrittenAreRefusedBeforeAnyGame) {
    for (const char* flag : {"-pgnout ", "-epdout ", "-log ", "-each stderr=", "-config outname="}) {
        EXPECT_TRUE(has_text(refusal(short_match + flag + "absent/out"), "cannot write 'absent/out")) << flag;
        EXPECT_FALSE(fs::exists("games.pgn"));
    }
}

TEST_F(Outputs, AnInterruptedBookLeavesTheOldOne) {
    fs::create_directory("books");
    write_file("books/book", "old");
    EXPECT_THROW(run("-openings generate=random count=5 -openingsout file=books/book", true), client::Interrupted);
    EXPECT_EQ(read_file("books/book"), "old");
    EXPECT_EQ(std::distance(fs::directory_iterator{"books"}, {}), 1);
}

TEST_F(Outputs, AnOldLogStaysUntilThereIsANewOne) {
    write_file("log", "old\n");
    const std::string call = short_match + "-log log append=false";
    EXPECT_TRUE(has_text(refusal("-engine cmd=./absent" + call), "does not start"));
    EXPECT_EQ(read_file("log"), "old\n");
    EXPECT_TRUE(run(call).succeeded);
    EXPECT_TRUE(read_file("log").starts_with("Started game 1"));
    EXPECT_TRUE(has_text(read_file("log"), "Finished game 2"));
}

TEST_F(Outputs, ALogCanBeCompressed) {
    fs::create_directory("logs");
    EXPECT_TRUE(run(short_match + "-log logs/log compress=true").succeeded);
    const std::string name = fs::directory_iterator("logs")->path();
    EXPECT_TRUE(name.ends_with(".gz"));
    gzFile file = gzopen(name.c_str(), "rb");
    std::array<char, 4096> text{};
    EXPECT_GT(gzread(file, text.data(), text.size() - 1), 0);
    EXPECT_EQ(gzdirect(file), 0);
    EXPECT_EQ(gzclose(file), Z_OK);
    EXPECT_TRUE(has_text(text.data(), "Finished game 2"));
}

TEST_F(Outputs, ASetUpKeepsItsFormUnlessAnotherIsAskedFor) {
    const std::string sanmill = "******@*/OO*****O/***O***@ b p p 4 5 2 6 0 0 0 0 0 0 0 0 4";
    const std::string own = "B...W.../WWW...../.......B b 5 6 0";
    const auto fen_after = [&](const std::string& book, const std::string& flags) {
        write_file("book", "[FEN \"" + book + "\"]\n\n*\n");
        fs::remove("games.pgn");
        EXPECT_TRUE(play(short_match + "-openings file=book " + flags).succeeded);
        EXPECT_TRUE(run("-openings file=book -openingsout file=book.pgn " + flags).succeeded);
        EXPECT_EQ(games("book.pgn").at(0).fen, games().at(1).fen);
        return games().at(1).fen;
    };
    EXPECT_EQ(fen_after(sanmill, ""), sanmill);
    EXPECT_EQ(fen_after(sanmill, "-fen-format merel"), own);
    EXPECT_EQ(fen_after(own, "-fen-format sanmill"), sanmill);
}

TEST_F(Outputs, WhatTheReaderPassesOverIsSaid) {
    write_file("half.pgn", "[White \"a\"]\n[Black \"b\"]\n\n1. d6 a7 2. g1 e3 3. b6 c4 4. f6 1-0\n");
    write_file("empty.pgn", "");
    EXPECT_TRUE(has_text(run("-openings file=half.pgn -openingsout file=out").progress, "half.pgn:4: note: "));
    const Transcript report = run("-report half.pgn empty.pgn");
    EXPECT_FALSE(report.succeeded);
    EXPECT_TRUE(has_text(report.progress, "half.pgn:4: note: "));
    EXPECT_TRUE(has_text(report.progress, "empty.pgn: error: the input holds no game"));
}

TEST_F(Outputs, ARunThatWasToReplaceAnotherIsTheOneResumed) {
    const std::string call = short_match + "-pgnout games.pgn append=false";
    EXPECT_TRUE(run(call).succeeded);
    EXPECT_FALSE(run(call, true).succeeded);
    for (const char* expected : {"Started game 1", "Resuming after 2 games"}) {
        EXPECT_TRUE(has_text(run("-config file=config.json").progress, expected));
        EXPECT_EQ(games().size(), 2U);
    }
}

}  // namespace
}  // namespace merel::match
