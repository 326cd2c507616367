#include <zlib.h>

#include <array>
#include <sstream>

#include "tests/tools/match/support.hpp"
#include "tools/cli/files.hpp"
#include "tools/match/match.hpp"
#include "tools/match/play/tournament.hpp"

namespace merel::match {
namespace {

using Outputs = MatchFixture;

TEST_F(Outputs, AreComparedAsFiles) {
    namespace fs = std::filesystem;
    test::write_file(path("old"), "");
    fs::create_hard_link(path("old"), path("hard"));
    fs::create_symlink("old", path("soft"));
    fs::create_symlink("new", path("dangling"));
    fs::create_directory_symlink(".", path("here"));
    const auto clash = [&](const std::string& output, const std::string& input) {
        return error_from([&] { refuse_to_overwrite(path(output), "-o", std::array{fs::path{path(input)}}); }) !=
               "no error";
    };
    for (const char* name : {"old", "./old", "hard", "soft", "here/old"})
        EXPECT_TRUE(clash(name, "old") && clash("old", name)) << name;
    for (const char* name : {"new", "./new", "dangling", "here/new"})
        EXPECT_TRUE(clash(name, "new") && clash("new", name)) << name;
    EXPECT_FALSE(clash("new", "old") || clash("old", "new") || clash("new", "newer") ||
                 clash("/dev/null", "/dev/null"));
}

TEST_F(Outputs, NeverReplaceAnInputOrEachOther) {
    const std::string book = path("book");
    const std::string out = path("out");
    test::write_file(book, "1. d6 *\n");
    test::write_file(path("saved"), R"({"format": "merel-match", "version": 1, "arguments": []})");
    const Strings from_book{"-openings", "file=" + book};
    for (const Strings& flags : std::vector<Strings>{{"-pgnout", book},
                                                     {"-epdout", book},
                                                     {"-log", book},
                                                     {"-each", "stderr=" + book},
                                                     {"-config", "outname=" + book},
                                                     {"-pgnout", out, "-epdout", out},
                                                     {"-pgnout", out, "-log", out},
                                                     {"-pgnout", out, "-each", "stderr=" + out},
                                                     {"-pgnout", out, "-config", "outname=" + out},
                                                     {"-pgnout", path("saved"), "-config", "file=" + path("saved")},
                                                     {"-log", MOCK_ENGINE}}) {
        const Strings call = mock("a") + mock("b") + flags_of("-each depth=1") + from_book + flags;
        EXPECT_TRUE(has_text(error_from([&] { return config_of(call); }), "would write over")) << flags[0];
    }
    EXPECT_TRUE(has_text(error_from([&] {
                             return run(from_book + Strings{"-openingsout", "file=" + book});
                         }),
                         "would write over"));
    EXPECT_EQ(test::read_file(book), "1. d6 *\n");
}

TEST_F(Outputs, ThatCannotBeWrittenAreRefusedBeforeAnyGame) {
    const std::string file = path("absent/out");
    for (const Strings& flags : std::vector<Strings>{{"-pgnout", file},
                                                     {"-epdout", file},
                                                     {"-log", file},
                                                     {"-each", "stderr=" + file},
                                                     {"-config", "outname=" + file}}) {
        const Strings call = mock("a") + mock("b") + flags_of("-each depth=1") + flags;
        EXPECT_TRUE(has_text(error_from([&] { return play(call); }), "cannot write '" + file)) << flags[0];
        EXPECT_FALSE(std::filesystem::exists(path("games.pgn")));
    }
}

TEST_F(Outputs, AnInterruptedBookLeavesTheOldOne) {
    test::write_file(path("book"), "old");
    const Config config =
        config_of(flags_of("-openings generate=random count=5 -openingsout") + Strings{"file=" + path("book")});
    std::ostringstream output;
    Console console{output, output};
    const client::Interruption interruption;
    interruption.request();
    EXPECT_THROW(static_cast<void>(write_openings(config, console, interruption)), client::Interrupted);
    EXPECT_EQ(test::read_file(path("book")), "old");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator{path("")}, {}), 1);
}

TEST_F(Outputs, AnOldLogStaysUntilThereIsANewOne) {
    test::write_file(path("log"), "old\n");
    const Strings flags = flags_of("-each depth=1 -maxmoves 1 -rounds 1 -log") + Strings{path("log"), "append=false"};
    EXPECT_TRUE(has_text(error_from([&] {
                             return run(Strings{"-engine", "cmd=" + path("absent")} + mock("b") + flags);
                         }),
                         "does not start"));
    EXPECT_EQ(test::read_file(path("log")), "old\n");
    EXPECT_TRUE(run(mock("a") + mock("b") + flags).succeeded);
    EXPECT_TRUE(test::read_file(path("log")).starts_with("Started game 1"));
    EXPECT_TRUE(has_text(test::read_file(path("log")), "Finished game 2"));
}

TEST_F(Outputs, ALogCanBeCompressed) {
    EXPECT_TRUE(run(mock("a") + mock("b") + flags_of("-each depth=1 -maxmoves 1 -rounds 1 -log") +
                    Strings{path("log"), "compress=true"})
                    .succeeded);
    const std::string name = std::filesystem::directory_iterator { path("") } -> path();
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
        test::write_file(path("book"), "[FEN \"" + book + "\"]\n\n*\n");
        std::filesystem::remove(path("games.pgn"));
        const Strings openings = Strings{"-openings", "file=" + path("book")} + flags_of(flags);
        EXPECT_TRUE(play(mock("a") + mock("b") + flags_of("-each depth=1 -maxmoves 1 -rounds 1") + openings).succeeded);
        EXPECT_TRUE(run(openings + Strings{"-openingsout", "file=" + path("book.pgn")}).succeeded);
        EXPECT_EQ(games("book.pgn").at(0).fen, games().at(1).fen);
        return games().at(1).fen;
    };
    EXPECT_EQ(fen_after(sanmill, ""), sanmill);
    EXPECT_EQ(fen_after(sanmill, "-fen-format merel"), own);
    EXPECT_EQ(fen_after(own, "-fen-format sanmill"), sanmill);
}

TEST_F(Outputs, WhatTheReaderPassesOverIsSaid) {
    test::write_file(path("half.pgn"), "[White \"a\"]\n[Black \"b\"]\n\n1. d6 a7 2. g1 e3 3. b6 c4 4. f6 1-0\n");
    test::write_file(path("empty.pgn"), "");
    EXPECT_TRUE(has_text(run({"-openings", "file=" + path("half.pgn"), "-openingsout", "file=" + path("out")}).progress,
                         "half.pgn:4: note: "));
    const Transcript report = run({"-report", path("half.pgn"), path("empty.pgn")});
    EXPECT_FALSE(report.succeeded);
    EXPECT_TRUE(has_text(report.progress, "half.pgn:4: note: "));
    EXPECT_TRUE(has_text(report.progress, "empty.pgn: error: the input holds no game"));
}

TEST_F(Outputs, ARunThatWasToReplaceAnotherIsTheOneResumed) {
    Config config = config_of(mock("a") + mock("b") + flags_of("-each depth=1 -maxmoves 1 -rounds 1 -pgnout") +
                              Strings{path("games.pgn"), "append=false"});
    std::string saved;
    const auto progress_of = [&](bool stops) {
        const client::Interruption interruption;
        std::ostringstream text;
        Console console{text, text};
        static_cast<void>(play_tournament(config, console, interruption, [&](const std::string& id) {
            saved = id;
            if (stops) interruption.request();
        }));
        return text.str();
    };
    progress_of(false);
    progress_of(true);
    config.resume = true;
    for (const char* expected : {"Started game 1", "Resuming after 2 games"}) {
        config.saved_run = saved;
        EXPECT_TRUE(has_text(progress_of(false), expected));
        EXPECT_EQ(games().size(), 2U);
    }
}

}  // namespace
}  // namespace merel::match
