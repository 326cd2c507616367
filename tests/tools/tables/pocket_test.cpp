#include "engine/pocket/writer/writer.hpp"
#include "tests/tools/program_test.hpp"

namespace merel::test {
namespace {

using namespace testing;

using PocketCommands = ProgramTest;

TEST_F(PocketCommands, SolveWritesAFileThatStandsForTheFolder) {
    expect("solve --max-stones 6 --pocket small.mpk", 0, HasSubstr("small.mpk holds the pocket tables"));
    EXPECT_FALSE(std::filesystem::exists(folder.path() / "small.mpk.parts"));
    expect("verify small.mpk --sample 50", 0, HasSubstr("OK: checked 1 table"));
    expect("tables small.mpk", 0, ContainsRegex("fly-50-3v3 +[0-9.]+ kB +unknown"));
    expect("tables small.mpk --format jsonl", 0, HasSubstr("\"wins\":null"));
}

TEST_F(PocketCommands, TheEngineAndTheSubcommandsReadIt) {
    const std::string pocket = " --tables " + data_file("version-1.mpk").string();
    const std::string slow_win = "BBBWWW../WB.....W/........ w 0 0 ";
    merel(pocket, "position fen " + slow_win + "21\nprobe\nprobe value\nposition fen " + slow_win + "22\nprobe\n");
    EXPECT_THAT(output, MatchesRegex("probe win 29\n[^\n]*\"plies_to_mill\":29[^\n]*\nprobe draw\n"));
    EXPECT_THAT(output, Not(HasSubstr("\"moves\"")));
    merel("analyse --format jsonl --nodes 100 -" + pocket, slow_win + "0\n");
    EXPECT_THAT(output, AllOf(HasSubstr("\"exact\":true"), HasSubstr("\"plies_to_mill\":29")));
    expect("probe --sample 20 --from 5v4" + pocket, 0, AllOf(HasSubstr("draw"), Not(HasSubstr("unknown"))));
}

TEST_F(PocketCommands, WhatCannotWorkIsRefusedBeforeTheSolve) {
    expect("solve --pocket a.mpk --flying off", 2, HasSubstr("usual rules alone"));
    expect("solve --pocket .", 2, HasSubstr("a file"));
    expect("solve --pocket absent/a.mpk", 1, HasSubstr("cannot write absent/a.mpk"));
    EXPECT_FALSE(std::filesystem::exists(tables));
}

TEST_F(PocketCommands, AFileThatIsNotSoundIsNamed) {
    std::string bytes = read_file(data_file("version-1.mpk"));
    write_file(folder.path() / "cut.mpk", bytes.substr(0, 5000));
    write_file(folder.path() / "notes.txt", "no tables");
    bytes.back() ^= 1;
    write_file(folder.path() / "damaged.mpk", bytes);
    expect("probe --tables cut.mpk startpos", 2, HasSubstr("cut.mpk is truncated"));
    expect("probe --tables notes.txt startpos", 2, HasSubstr("notes.txt is not a folder of tables, nor a pocket file"));
    expect("verify damaged.mpk", 1, AllOf(HasSubstr("damaged.mpk is damaged"), HasSubstr("FAILED")));
    merel("", "setoption TablePath cut.mpk\ngo depth 1\n");
    EXPECT_THAT(output, AllOf(HasSubstr("cut.mpk is truncated"), HasSubstr("bestmove")));
}

TEST_F(PocketCommands, AWriterGoesOnFromItsPartsToTheSameFile) {
    std::filesystem::create_directories(tables);
    const std::vector<tables::TableId> ids{{1, 3, 5}, {2, 3, 5}};
    for (const char* name : {"fly-50-ply5-1v3.mtb", "fly-50-ply5-2v3.mtb"}) {
        std::filesystem::copy(data_file("../../engine/tables/openings") / name, tables);
    }
    const auto write = [&](const char* name, int threads, std::uint64_t seed,
                           const pocket::OnWriteProgress& on_progress) {
        pocket::Writer{
            {.folder = tables, .file = folder.path() / name, .tables = ids, .seed = seed, .threads = threads}}
            .run(on_progress);
        return read_file(folder.path() / name);
    };
    const std::string whole = write("whole.mpk", 1, 0, {});

    const auto interrupt = [&](std::optional<tables::TableId> id, double done) {
        if (id == ids[1] && done > 0.2) throw std::runtime_error{"interrupted"};
    };
    EXPECT_THROW(write("seeded.mpk", 1, 1, interrupt), std::runtime_error);
    EXPECT_TRUE(write("seeded.mpk", 1, 0, {}) == whole) << "the parts of another seed are not used";

    EXPECT_THROW(write("resumed.mpk", 1, 0, interrupt), std::runtime_error);
    std::filesystem::remove(tables / "fly-50-ply5-1v3.mtb");
    EXPECT_TRUE(write("resumed.mpk", 2, 0, {}) == whole);
}

}  // namespace
}  // namespace merel::test
