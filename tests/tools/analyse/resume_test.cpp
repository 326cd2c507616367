#include <array>

#include "tests/tools/analyse/support.hpp"

namespace merel::analyse {
namespace {

const std::string position_entry = "[FEN \"" + blunder_setup + "\"]\n*\n\n";
// A bad entry, a game and two positions; and then a bad one, a position and two games.
const std::string first_entries =
    "[Event \"a\"]\n1. d6 d6 *\n\n" + blunder_game + "\n" + position_entry + position_entry;
const std::string later_entries =
    "[Event \"b\"]\n1. a1 a1 *\n\n" + position_entry + blunder_game + "\n[Event \"c\"]\n1. d6 f4 *\n";
const std::string all_entries = first_entries + later_entries;
const std::array<std::string, 5> joinable_formats{"table", "jsonl", "csv", "pgn", "html"};

class Resuming : public ShellTest {
protected:
    // Ends a run while it waits for more input, once its log shows that the first entries are done.
    void interrupt(const std::string& flags, const std::string& signal = "TERM") {
        EXPECT_EQ(
            shell("rm -f ask; mkfifo ask; merel analyse --depth 3 --hash 1 -o result " + flags +
                      " <ask & exec 3>ask; cat >&3; timeout 60 sh -c 'until grep -qs \"^[34] [0-9]\" .result.resume; "
                      "do sleep 0.02; done' || exit 9; kill -" +
                      signal + " $!; wait $!; [ $? -gt 128 ]",
                  first_entries),
            0)
            << err;
    }

    std::string one_run(const std::string& flags) {
        shell("analyse " + flags, all_entries);
        return out;
    }
};

TEST_F(Resuming, GivesTheOutputOfOneRunInEveryFormat) {
    for (const std::string& format : joinable_formats) {
        test::write_file(folder.path() / "result", "old");
        interrupt("--format " + format);
        EXPECT_TRUE(contains(err, "are in result.part; to go on, run the same command with --resume")) << err;
        EXPECT_EQ(file("result"), "old");
        const std::string whole = one_run("--format " + format);
        EXPECT_TRUE(contains(file("result.part"), "b2-d2") && whole.starts_with(file("result.part"))) << format;

        EXPECT_EQ(shell("analyse -o result --resume --threads 3 --format " + format, all_entries), 1);
        EXPECT_TRUE(contains(err, "entries of an earlier run; refused 2 entries")) << err;
        EXPECT_EQ(file("result"), whole) << format;
        EXPECT_FALSE(exists("result.part") || exists(".result.resume"));
    }
}

TEST_F(Resuming, BelievesNothingThatIsTornOrAltered) {
    for (const std::string damage : {"printf torn >>result.part; printf '9 1' >>.result.resume",
                                     "truncate -s -5 result.part", "sed -i s/b2-d2/b2-b4/ result.part"}) {
        interrupt("--format csv", "KILL");
        shell(damage + "; analyse -o result --format csv --resume", all_entries);
        EXPECT_EQ(file("result"), one_run("--format csv")) << damage;
    }
}

TEST_F(Resuming, GoesOnAfterAFullDisk) {
    std::string input;
    for (int copy = 0; copy < 100; ++copy) input += blunder_game + "\n";
    EXPECT_EQ(shell("ulimit -f 160; analyse in -o r.jsonl", input), 1);
    EXPECT_TRUE(contains(err, "--resume") && contains(err, "cannot write")) << err;
    EXPECT_TRUE(file("r.jsonl.part").ends_with("}\n"));
    EXPECT_EQ(shell("analyse in -o r.jsonl --resume && analyse in --format jsonl | cmp - r.jsonl", input), 0);
    EXPECT_TRUE(contains(err, "of an earlier run")) << err;
}

TEST_F(Resuming, RefusesOtherInputOrSettingsByName) {
    interrupt("--format csv");
    const std::string kept = file("result.part");
    const std::vector<std::tuple<std::string, std::string, std::string>> cases{
        {"--format csv --multipv 2", all_entries, "no --multipv, and this run has --multipv 2"},
        {"--format csv --flying off", all_entries, "--flying off"},
        {"--format pgn", all_entries, "--format csv"},
        {"--format csv in", all_entries, "the input -"},
        {"--format csv", later_entries + first_entries, "other input"},
        {"--format csv", blunder_game, "other input"},
    };
    for (const auto& [flags, input, cause] : cases) {
        EXPECT_EQ(shell("analyse -o result --resume " + flags, input), 2) << flags;
        EXPECT_TRUE(contains(err, cause)) << err;
        EXPECT_EQ(file("result.part"), kept);
        EXPECT_FALSE(exists("result"));
    }
}

TEST_F(Resuming, ANewRunMovesUnfinishedWorkAside) {
    interrupt("--format csv");
    EXPECT_EQ(shell("analyse -o result --format pgn", blunder_game), 0);
    EXPECT_TRUE(contains(err, "--resume -o result.1 goes on")) << err;
    shell("analyse --format csv --resume -o result.1", all_entries);
    EXPECT_TRUE(contains(err, "of an earlier run")) << err;
    EXPECT_EQ(file("result.1"), one_run("--format csv"));
}

TEST_F(Resuming, TwoRunsNeverShareAnOutput) {
    EXPECT_EQ(shell("mkfifo ask; analyse -o r.csv <ask & exec 3>ask; cat in in >&3; "
                    "timeout 60 sh -c 'until [ -s r.csv.part ]; do sleep 0.02; done'; "
                    "analyse in -o r.csv --resume 3>&-; second=$?; exec 3>&-; wait $! && exit $second",
                    position_entry + position_entry),
              1);
    EXPECT_TRUE(contains(err, "another run is writing r.csv")) << err;
    EXPECT_EQ(std::ranges::count(file("r.csv"), '\n'), 5);
}

TEST_F(Resuming, ShardsJoinToTheOutputOfOneRun) {
    for (const std::string& format : joinable_formats) {
        const std::string settings = (format == "csv" ? "n=12; format=" : "n=3; format=") + format;
        shell(settings +
                  "; for k in $(seq $n); do analyse --format $format --shard $k/$n -o part <in; cat part && rm part; "
                  "done",
              all_entries);
        const std::string joined = out;
        EXPECT_FALSE(contains(err, "No such file")) << err;
        EXPECT_EQ(joined, one_run("--format " + format)) << format;
    }
}

TEST_F(Resuming, ShardsShareTheTurnsAndNotTheEntries) {
    const std::string input = "[Event \"long\"]\n1. d6 f4 2. b4 d2 *\n\n" + blunder_game + "\n" + blunder_game;
    EXPECT_EQ(shell("analyse --format jsonl --shard 2/2", input), 0);
    ASSERT_EQ(rows().size(), 4U);
    EXPECT_EQ(rows().front().at("entry"), 2);
}

TEST_F(Resuming, TheManualsLinesForGnuParallelWork) {
    if (std::system("command -v parallel >/dev/null") != 0) GTEST_SKIP() << "install GNU parallel to run this test";
    const std::string manual = test::read_file(test::data_file("../../docs/analyse.md"));
    const std::size_t start = manual.rfind("```sh\n", manual.find("| parallel ")) + 6;
    test::write_file(folder.path() / "recipe", manual.substr(start, manual.find("```", start) - start));
    std::string games;
    for (int copy = 0; copy < 9; ++copy) games += blunder_game + "\n";
    const std::string run = "cp in games.pgn; HOME=$PWD sh -e recipe && ";
    EXPECT_EQ(shell(run + "merel analyse games.pgn --format jsonl | cmp - games.jsonl", games), 0) << err;
    const std::string joined = file("games.jsonl");
    // A finished shard is not analysed again.
    EXPECT_EQ(shell(run + "true", games), 0) << err;
    EXPECT_TRUE(contains(err, "Analysed 0 positions") && !contains(err, "Analysed 2")) << err;
    EXPECT_EQ(file("games.jsonl"), joined);
}

TEST_F(Resuming, InterruptedPuzzlesAreKeptAndCanBePlayed) {
    test::write_file(folder.path() / "p.pgn", "old");
    EXPECT_EQ(shell("merel puzzles --count 100000 --max-stones 6 -o p.pgn & "
                    "timeout 60 sh -c 'until grep -qs \"Puzzle 2\" p.pgn.*.part; do sleep 0.02; done'; "
                    "kill $!; wait $!; merel play p.pgn.*.part"),
              0)
        << err;
    EXPECT_TRUE(contains(err, "The puzzles found so far are in p.pgn.")) << err;
    EXPECT_TRUE(contains(out, "Puzzle 1 of ")) << out;
    EXPECT_EQ(file("p.pgn"), "old");
}

}  // namespace
}  // namespace merel::analyse
