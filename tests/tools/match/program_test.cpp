// The real program, as a child of the test.
#include <algorithm>
#include <csignal>
#include <fstream>
#include <thread>

#include "tests/tools/match/support.hpp"

namespace merel::match {
namespace {

class MatchProgram : public MatchFixture {
protected:
    static TimePoint soon() { return TimePoint::clock::now() + std::chrono::seconds{120}; }

    static std::unique_ptr<client::Connection> start(const std::string& call) {
        const client::Program merel{"merel", split_arguments({.value = call}), "", "errors"};
        return std::make_unique<client::Connection>(merel, nullptr, nullptr);
    }

    // All its output, and then how it ended.
    static std::string finish(client::Connection& program) {
        std::string output;
        try {
            while (const auto line = program.receive(soon())) output.append(*line).push_back('\n');
        } catch (const client::Fault& end) {
            output += end.what();
        }
        return output;
    }

    static std::string output_of(const std::string& call) { return finish(*start(call)); }

    template <typename Condition>
    static bool comes_true(Condition&& condition) {
        for (const TimePoint deadline = soon(); TimePoint::clock::now() < deadline;) {
            if (condition()) return true;
            std::this_thread::sleep_for(Milliseconds{2});
        }
        return false;
    }

    // A zombie is dead too: whether anything reaps an orphan is up to the system.
    static bool is_dead(pid_t id) {
        std::string status;
        std::getline(std::ifstream{"/proc/" + std::to_string(id) + "/stat"}, status);
        return status.empty() || has_text(status, ") Z ");
    }
};

TEST_F(MatchProgram, NoChildOrGrandchildOutlivesTheRunner) {
    for (const int signal : {SIGINT, SIGTERM, SIGKILL}) {
        const std::string ids = "ids" + std::to_string(signal);
        const auto runner =
            start("match" + mock("a", "breed") + "arg=" + ids + mock("b") + "-each tc=600 -pgnout file=games.pgn");
        pid_t parent = 0;
        pid_t child = 0;
        pid_t grandchild = 0;
        ASSERT_TRUE(comes_true([&] { return !(std::ifstream{ids} >> parent >> child >> grandchild).fail(); }));
        ASSERT_FALSE(is_dead(grandchild));
        ::kill(parent, signal);
        EXPECT_EQ(finish(*runner), signal == SIGKILL ? "killed by signal 9" : "exited with status 1");
        EXPECT_TRUE(comes_true([&] { return is_dead(child) && is_dead(grandchild); }));
        // The interrupted game is nobody's loss.
        EXPECT_TRUE(games().empty());
    }
    EXPECT_TRUE(has_text(read_file("errors"), "run: merel match -config file=config.json"));
}

TEST_F(MatchProgram, AKilledMatchResumesFromItsSavedCommand) {
    auto runner = start("match" + mock("a", "dawdle") + mock("b") +
                        "-each depth=1 -maxmoves 2 -rounds 6 -concurrency 2 -pgnout games.pgn append=false");
    for (int lines = 0; lines < 3; ++lines) ASSERT_TRUE(runner->receive(soon()));
    runner.reset();
    const std::string output = output_of("match -config file=config.json");
    EXPECT_TRUE(has_text(output, "Games: 12,"));
    EXPECT_TRUE(has_text(output, "Finished match\nTotal Time: "));
    EXPECT_TRUE(output.ends_with("exited with status 0"));
    EXPECT_EQ(games().size(), 12);
    EXPECT_TRUE(has_text(run("-report games.pgn").results, "Games: 12,"));
}

// A match that an earlier release began, and that was interrupted after three games.
class StoredMatch : public MatchProgram {
protected:
    void restore(const std::string& release) {
        fs::copy(test::data_file(release + "/match"), ".");
        old_games_ = read_file("games.pgn");
    }

    [[nodiscard]] std::string resume(const std::string& more = "") const {
        return output_of("match -config file=config.json -wait 0 " + more);
    }

    void expect_that_it_resumes(const std::string& release) {
        restore(release);
        EXPECT_TRUE(resume("-each timemargin=5").ends_with("exited with status 1"));
        const std::string output = resume();
        EXPECT_TRUE(output.starts_with("Finished game 4 "));
        EXPECT_TRUE(has_text(output, "Games: 6,"));
        EXPECT_TRUE(output.ends_with("exited with status 0"));
        EXPECT_TRUE(read_file("games.pgn").starts_with(old_games_));
        const auto records = games();
        ASSERT_EQ(records.size(), 6);
        EXPECT_EQ(records[2].game.history()[4], records[3].game.history()[4]);
        EXPECT_EQ(std::ranges::count(read_file("ends.epd"), '\n'), 6);
        const Transcript report = run("-report games.pgn");
        EXPECT_TRUE(has_text(report.results, "Games: 6,"));
        EXPECT_FALSE(has_text(report.progress, "missing") || has_text(report.progress, "different"));

        // From now on its games tell the engines' settings and builds.
        EXPECT_TRUE(resume("-each timemargin=5").ends_with("exited with status 1"));
        EXPECT_TRUE(resume("-each build=other").ends_with("exited with status 1"));
        EXPECT_TRUE(resume().starts_with("-----"));
    }

    std::string old_games_;
};

TEST_F(StoredMatch, OfRelease10IsResumed) { expect_that_it_resumes("release-1.0"); }

TEST_F(StoredMatch, OfRelease11IsResumed) { expect_that_it_resumes("release-1.1"); }

TEST_F(StoredMatch, OfRelease10IsResumedInItsLastRun) {
    restore("release-1.0");
    // Killed while the second run wrote its first game.
    std::string half = old_games_.substr(0, old_games_.find("{book}"));
    half.insert(half.find("\"]\n[GameNumber"), ".2");
    write_file("games.pgn", old_games_ + half);
    EXPECT_TRUE(resume("-rounds 1").starts_with("Finished game 1 "));
    ASSERT_EQ(games().size(), 5);
    EXPECT_TRUE(games()[4].tag("MatchId").ends_with(".2"));
}

TEST_F(StoredMatch, OfRelease10StandsApartFromANewRun) {
    restore("release-1.0");
    EXPECT_TRUE(has_text(resume("-rounds 1 -each timemargin=5 -config stats=false outname=new.json"), "Games: 2,"));
    EXPECT_TRUE(resume("-rounds 2").starts_with("Finished game 4 "));
    EXPECT_TRUE(has_text(output_of("match -config file=new.json"), "Games: 2,"));
    EXPECT_EQ(games().size(), 6);
}

TEST_F(MatchProgram, TheManualsRecipeForGnuParallelGivesTheReportOfOneRun) {
    const std::string manual = read_file(test::data_file("../../docs/match.md"));
    const std::size_t begin = manual.rfind("```sh\n", manual.find("| parallel ")) + 6;
    const std::string lines = manual.substr(begin, manual.find("```", begin) - begin);
    const std::string recipe =
        replaced(replaced(lines, "2000", "9"), "tc=2+0.02", "depth=2 option.Hash=1 -maxmoves 12");
    for (const char* name : {"new", "old"}) fs::create_symlink(test::merel_program(), name);
    const auto report_of = [&](const std::string& script) {
        const client::Program shell{"sh", {"-ec", "export HOME=$PWD PATH=$PWD:$PATH\n" + script}};
        client::Connection program{shell, nullptr, nullptr};
        const std::string output = finish(program);
        EXPECT_TRUE(output.ends_with("exited with status 0")) << program.process().last_errors();
        EXPECT_FALSE(has_text(program.process().last_errors(), "missing"));
        return output.substr(output.rfind("Results of"));
    };
    const std::string of_shards = report_of(recipe);
    EXPECT_TRUE(has_text(of_shards, "Games: 18,"));
    EXPECT_EQ(games("shard-8.pgn").size(), 2);
    const std::string in_one = replaced(replaced(recipe, "seq 8 | parallel -q ", ""), "-shard {}/8", "");
    EXPECT_EQ(report_of(replaced(in_one, "shard-", "whole-")), of_shards);
}

TEST_F(MatchProgram, AFileWithoutANameIsResumedUnderTheNameThatItGot) {
    EXPECT_TRUE(has_text(run(short_match + "-pgnout -config discard=true file=saved").results, "Games: 2,"));
    EXPECT_TRUE(run("-config file=saved -rounds 2").results.starts_with("Finished game 3 "));
}

TEST_F(MatchProgram, ErrorsAndWarningsAreFitForATerminal) {
    EXPECT_EQ(output_of("accuracy no\x1b[2Jfile"), "exited with status 1");
    output_of("match" + mock("a", "last-words") + mock("b") + "-each depth=1 -rounds 1 -testEnv");
    EXPECT_TRUE(has_text(read_file("errors"), "cannot read 'no [2Jfile'"));
    EXPECT_TRUE(has_text(read_file("errors"), "xxx ::   assertion  [31mfailed\n"));
    EXPECT_EQ(output_of("accuracy errors -each stderr=./errors"), "exited with status 2");
}

TEST_F(MatchProgram, LeavesOtherPeoplesConfigAloneAndKillsAnEngineThatWillNotQuit) {
    write_file("config.json", "{}");
    const auto runner =
        start("match" + mock("a", "linger") + mock("b") + "-each depth=1 -maxmoves 1 -rounds 1 -pgnout games.pgn");
    EXPECT_TRUE(finish(*runner).ends_with("exited with status 0"));
    EXPECT_EQ(read_file("config.json"), "{}");
}

TEST_F(MatchProgram, HasHelpAndRefusesWrongCalls) {
    EXPECT_TRUE(output_of("match -version").starts_with("Merel "));
    EXPECT_TRUE(has_text(output_of("match -resultformat help"), "per-color"));
    for (const std::string tool : {"match", "accuracy"}) {
        EXPECT_TRUE(output_of(tool + " --help").starts_with("Usage: merel " + tool));
        EXPECT_EQ(output_of(tool), "exited with status 2");
    }
}

TEST_F(MatchProgram, AccuracyTellsItsEnginesTheGame) {
    // Only with diagonals does d5-c5 close a mill.
    const auto output = [&](const std::string& good, const std::string& flags) {
        write_file("exact.tsv", "position\tgood\nW..B..W./W...B.../.W...B.. w 0 0 0\t" + good + "\n");
        return output_of("accuracy exact.tsv -depth 2 -format tsv " + flags);
    };
    EXPECT_TRUE(output("d5-c5", "-engine 'args=--variant twelve'").ends_with("status 0"));
    EXPECT_TRUE(has_text(output("d5-c5xg4 d5-c5xf2 d5-c5xd3", "-each option.UCI_Variant=twelve"), "\tall\t1\t0\t"));
}

TEST_F(MatchProgram, AccuracyMeasuresMerelByDefault) {
    write_file("exact.tsv", "position\tphase\tresult\tgood\nBWBWB.BW/.....W.W/W....... w 0 0 0\tsliding\twin\td2-d1\n");
    const std::string output = output_of("accuracy exact.tsv --depth 3,4 --format tsv");
    EXPECT_TRUE(has_text(output, "merel\t\t\t3\tall\t1\t0\t"));
    EXPECT_TRUE(has_text(output, "merel\t\t\t4\tsliding\t1\t0\t"));
    EXPECT_TRUE(output.ends_with("exited with status 0"));
}

TEST_F(MatchProgram, AccuracyCountsWrongTurnsAndFaultsByPhase) {
    // The mock closes a mill if it can, and otherwise takes the first free point, a7.
    write_file("exact.tsv",
               "......../......../........ w 9 9 0\tplacing\tdraw\ta7 d6\n"
               "......../......../........ w 9 9 0\tplacing\tdraw\td6\n"
               "WW.W..../...B..B./..B...W. w 0 0 0\tsliding\twin\tg4-g7xf4 g4-g7xb2 g4-g7xe5\n");
    const std::string table = join_words(split_words(output_of(
        "accuracy exact.tsv -depth 1 -concurrency 2" + mock("a") + mock("b", "", "sanmill") + mock("c", "exit"))));
    for (const char* row :
         {"all (3) placing (2) sliding (1)", "a 1 plies 1 33.3% 1 50.0% 0 0.0%", "b 1 plies 1 33.3% 1 50.0% 0 0.0%",
          "c 1 plies 3 100.0% 2 100.0% 1 100.0%", "exited with status 1"}) {
        EXPECT_TRUE(has_text(table, row));
    }
}

}  // namespace
}  // namespace merel::match
