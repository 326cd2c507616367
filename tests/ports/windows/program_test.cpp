// merel.exe as a front-end or a script meets it.
#include <winsock2.h>

#include <fstream>
#include <regex>

#include "engine/platform/atomic_file.hpp"
#include "protocol/client/fault.hpp"
#include "tests/ports/windows/support.hpp"

// It needs windows.h first.
#include <tlhelp32.h>

namespace merel::test {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using Arguments = std::vector<std::string>;

class Running {
public:
    Running(const fs::path& program, Arguments arguments)
        : process_({program.string(), std::move(arguments), program.parent_path().string()}) {}

    void send(std::string_view text) const { ASSERT_TRUE(process_.write(text, deadline_, nullptr)); }
    void close_input() { process_.close_input(); }

    // All that it has written, up to this text or else to its end.
    const std::string& await(std::string_view wanted = "\b") {
        while (output_.find(wanted) == std::string::npos) {
            const std::string more = process_.read(deadline_, nullptr).value();
            if (more.empty()) break;
            output_ += more;
        }
        return output_;
    }
    [[nodiscard]] std::string ending() const { return process_.describe_end() + process_.last_errors(); }

private:
    client::Process process_;
    client::Process::Deadline deadline_ = std::chrono::steady_clock::now() + patience;
    std::string output_;
};

// The ids of the processes that run a program of this name.
std::vector<DWORD> processes_named(std::wstring_view name) {
    const platform::File list = platform::adopt(CreateToolhelp32Snapshot(TH32CS_SNAPPROCESS, 0), "processes");
    std::vector<DWORD> found;
    PROCESSENTRY32W entry{.dwSize = sizeof entry};
    for (BOOL more = Process32FirstW(platform::handle_of(list), &entry); more;
         more = Process32NextW(platform::handle_of(list), &entry)) {
        if (name == entry.szExeFile) found.push_back(entry.th32ProcessID);
    }
    return found;
}

class Program : public OnWindows {
protected:
    // Its output, how it ended, and the end of its standard error.
    [[nodiscard]] std::string run(Arguments arguments, std::string_view input = "") const {
        Running merel{program, std::move(arguments)};
        if (!input.empty()) merel.send(input);
        merel.close_input();
        const std::string output = merel.await();
        return output + merel.ending();
    }

    static auto done_with(const std::string& text) { return AllOf(HasSubstr(text), HasSubstr("exited with status 0")); }
    static auto failed_with(const std::string& text) {
        return AllOf(HasSubstr(text), HasSubstr("exited with status 1"));
    }
};

TEST_F(Program, LinesEndWithALineFeedAlone) {
    EXPECT_THAT(run({}, "uci\r\nposition startpos moves d6\r\ngo depth 4\r\n"),
                AllOf(HasSubstr("uciok\n"), done_with("\nbestmove "), Not(HasSubstr("\r"))));
    EXPECT_THAT(run({"perft", "3"}), AllOf(done_with("Nodes searched: 12144\n"), Not(HasSubstr("\r"))));
}

TEST_F(Program, AnswersWhileItSearchesAndQuitsWithItsInputOpen) {
    Running merel{program, {}};
    merel.send("setoption name Threads value 2\ngo infinite\n");
    merel.await("info depth 3");
    merel.send("isready\n");
    EXPECT_THAT(merel.await("readyok\n"), Not(HasSubstr("bestmove")));
    merel.send("stop\n");
    EXPECT_THAT(merel.await("bestmove"), HasSubstr("bestmove"));
    merel.send("quit\n");
    merel.await();
    EXPECT_EQ(merel.ending(), "exited with status 0");
}

TEST_F(Program, ArgumentsArriveAsTheyWere) {
    for (const std::string word : {"a b", R"(a"b)", R"(C:\a b\)", R"(a\\"b c)", "*.exe", "a&b%OS%", ""})
        EXPECT_THAT(run({word}), HasSubstr("there is no subcommand '" + word + "'"));
}

TEST_F(Program, SolvesIntoItsDataFolderAndFindsTheTablesThere) {
    EXPECT_THAT(run({"solve", "--max-stones", "7"}), done_with(""));
    EXPECT_FALSE(fs::is_empty(home / "merel" / "tables"));
    EXPECT_THAT(run({"verify"}), done_with(""));
    EXPECT_THAT(run({}, "uci\n"), HasSubstr("default " + (home / "merel" / "tables").string() + "\n"));
}

TEST_F(Program, TakesATablePathInUtf8OrInWindows1252) {
    fs::create_directory(home / "tablés");
    const auto setting = [&](const std::string& name) {
        return run({}, "setoption name TablePath value " + name + "\n");
    };
    EXPECT_EQ(setting("tablés"), "exited with status 0");
    EXPECT_EQ(setting("tabl\xE9s"), "exited with status 0");
    EXPECT_THAT(setting("tablès"), done_with("is not a folder"));
}

TEST_F(Program, ReadsTheTablesThatLinuxWrote) {
    EXPECT_THAT(run({"verify", data_file("release-1.0/tables").string()}), done_with(""));
}

TEST_F(Program, AnalysesAndReplacesFiles) {
    const std::u16string game = u"\uFEFF[White \"Zoë\"]\r\n\r\n1. d6 f4 *\r\n";
    write_file(home / "partie é.pgn", {reinterpret_cast<const char*>(game.data()), 2 * game.size()});
    write_file(home / "报告.pgn", "old");
    const Arguments call{"analyse", in_home("partie é.pgn"), "--depth", "2", "--format", "pgn", "-o"};
    const auto writing = [&](const std::string& name) {
        Arguments all = call;
        all.push_back(name);
        return run(all);
    };
    EXPECT_THAT(writing("报告.pgn"), done_with(""));
    EXPECT_THAT(read_file(home / "报告.pgn"), HasSubstr("[White \"Zoë\"]\n"));
    EXPECT_THAT(writing("PARTIE É.PGN"), HasSubstr("would write over"));
    EXPECT_THAT(run({"analyse", in_home("*.pgn"), "--depth", "1", "--format", "jsonl"}),
                AllOf(done_with("partie é.pgn"), HasSubstr("报告.pgn")));
    EXPECT_THAT(run({"analyse", "nulle part é.pgn"}), failed_with("No such file"));
    EXPECT_THAT(run({"analyse", "*.zzz"}), failed_with("No such file"));
    EXPECT_THAT(run({"analyse", home.string()}), failed_with("Is a directory"));
}

TEST_F(Program, ReplacesAFileOnceItsReaderHasLetGo) {
    write_file(home / "held.txt", "stale");
    std::ifstream scanner{home / "held.txt"};
    const std::jthread closer{[&] {
        std::this_thread::sleep_for(std::chrono::milliseconds{100});
        scanner.close();
    }};
    platform::replace_file(home / "held.txt", "new");
    EXPECT_EQ(read_file(home / "held.txt"), "new");
}

TEST_F(Program, WritesToNul) {
    EXPECT_THAT(run({"analyse", "--position", "d6", "--depth", "1", "-o", "NUL"}), done_with(""));
}

TEST_F(Program, PlaysSavesAndLoads) {
    EXPECT_THAT(run({"play", "--level", "easy"}, "d6\r\nsave \"ma partie é.pgn\"\r\n"),
                done_with("merel play \"ma partie é.pgn\""));
    EXPECT_THAT(read_file(home / "ma partie é.pgn"), HasSubstr("1. d6"));
    EXPECT_THAT(run({"play", "ma partie é.pgn"}, "save 二.pgn\n"), done_with(""));
    EXPECT_THAT(read_file(home / "二.pgn"), HasSubstr("1. d6"));
}

TEST_F(Program, MeasuresAccuracy) {
    const std::string suite = read_file(data_file("critical.tsv"));
    write_file(home / "é.tsv", suite.substr(0, suite.find('\n', 2000)));
    EXPECT_THAT(run({"accuracy", "é.tsv", "-nodes", "100", "-format", "tsv"}), done_with("\tall\t"));
}

TEST_F(Program, ProbesCountsAndMakesPuzzles) {
    fs::create_directory(home / "tablés");
    for (const auto& table : fs::directory_iterator{data_file("release-1.0/tables")})
        fs::copy_file(table, home / "tablés" / table.path().filename());
    EXPECT_THAT(run({"tables", "tablés"}), done_with("3v3"));
    EXPECT_THAT(run({"probe", "--format", "jsonl"}, "WW.W..../BB.B..../........ w 0 0 0\r\n"), done_with("\"win\""));
    EXPECT_THAT(run({"puzzles", "--count", "1", "-o", "énigmes.pgn"}), done_with(""));
    EXPECT_GT(fs::file_size(home / "énigmes.pgn"), 0U);
}

TEST_F(Program, RefereesAMatchAndResumesIt) {
    write_file(home / "matché.pgn", "stale");
    Arguments call{"match",        "-engine",    "cmd=mérel", "name=Zoë",        "-engine",
                   "stderr=é.txt", "-each",      "nodes=200", "-rounds",         "1",
                   "-log",         "file=é.log", "-pgnout",   "file=matché.pgn", "append=false"};
    EXPECT_THAT(run(call), done_with("Games: 2"));
    const std::string games = read_file(home / "matché.pgn");
    EXPECT_THAT(games, AllOf(HasSubstr("[White \"Zoë\"]\n"), Not(HasSubstr("stale"))));
    EXPECT_TRUE(std::regex_search(games, std::regex{R"(GameStartTime "[-0-9T:]+ [-+][0-9]{4}")"}));
    call[9] = "2";
    call.emplace_back("-resume");
    EXPECT_THAT(run(call), done_with("Games: 4"));
    EXPECT_THAT(read_file(home / "matché.pgn"), testing::StartsWith(games));
}

TEST_F(Program, AKilledMatchLeavesNoEngineBehind) {
    // A server does not notice that its input has ended, so only the job can end it.
    const std::string engine = folder.path().filename().string() + ".exe";
    fs::copy_file(program, home / engine);
    const fs::path referee = home / ("referee-" + engine);
    fs::copy_file(program, referee);
    Running match{referee,
                  {"match", "-engine", "cmd=" + engine, "args=serve --port 0", "-engine", "name=b", "-each", "nodes=1",
                   "-startup-ms", "600000"}};
    ASSERT_TRUE(eventually([&] { return !processes_named(platform::widen(engine)).empty(); })) << match.ending();
    const DWORD id = processes_named(referee.filename().native()).at(0);
    TerminateProcess(platform::handle_of(platform::adopt(OpenProcess(PROCESS_TERMINATE, FALSE, id), "referee")), 1);
    EXPECT_TRUE(eventually([&] { return processes_named(platform::widen(engine)).empty(); }));
}

TEST_F(Program, AnEnginesOwnChildrenEndWithIt) {
    const std::string engine = folder.path().filename().string() + ".exe";
    fs::copy_file(program, home / engine);
    {
        const client::Process shell{{"cmd", {"/c", engine, "serve", "--port", "0"}, home.string()}};
        ASSERT_TRUE(eventually([&] { return !processes_named(platform::widen(engine)).empty(); }));
    }
    EXPECT_TRUE(eventually([&] { return processes_named(platform::widen(engine)).empty(); }));
}

TEST_F(Program, SaysWhyAnEngineDoesNotStart) {
    write_file(home / "engine.bat", "merel.exe");
    write_file(home / "notes.exe", "text");
    const auto match = [&](const std::string& engine, const std::string& more) {
        return run({"match", "-engine", "cmd=" + engine, more, "-engine", "name=b", "-each", "nodes=1"});
    };
    EXPECT_THAT(match("engine.bat", "name=a"), failed_with("it is a batch file"));
    EXPECT_THAT(match("notes", "name=a"), failed_with("cannot run 'notes'"));
    EXPECT_THAT(match("mérel", "args=nonsense"), AllOf(failed_with("status 2"), HasSubstr("there is no subcommand")));
}

TEST_F(Program, ServesAndKeepsItsPortToItself) {
    Running server{program, {"serve", "--port", "0"}};
    std::smatch found;
    ASSERT_TRUE(std::regex_search(server.await("\n"), found, std::regex{"Listening on [0-9.]+:([0-9]+)"}));
    EXPECT_THAT(run({"serve", "--port", found[1]}), failed_with("Address already in use"));

    WSADATA library{};
    ASSERT_EQ(WSAStartup(MAKEWORD(2, 2), &library), 0);
    const SOCKET wire = socket(AF_INET, SOCK_STREAM, 0);
    sockaddr_in address{.sin_family = AF_INET, .sin_port = htons(static_cast<u_short>(std::stoi(found[1])))};
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    ASSERT_EQ(connect(wire, reinterpret_cast<const sockaddr*>(&address), sizeof address), 0);
    const std::string_view commands = "go depth 3\nquit\n";
    send(wire, commands.data(), static_cast<int>(commands.size()), 0);
    std::string reply;
    for (char letter = 0; recv(wire, &letter, 1, 0) == 1;) reply += letter;
    closesocket(wire);
    EXPECT_THAT(reply, HasSubstr("\nbestmove "));
}

}  // namespace
}  // namespace merel::test
