#include <cstdlib>

#include "tests/protocol/session/conversation.hpp"
#include "tests/support/fixtures.hpp"
#include "tests/support/wire.hpp"

namespace merel::test {
namespace {

using namespace testing;

std::vector<std::string> merel_with(std::vector<std::string> arguments = {}) {
    arguments.insert(arguments.begin(), merel_program().string());
    return arguments;
}

Wire open_input(const std::filesystem::path& path) { return Wire{::open(path.c_str(), O_RDONLY | O_CLOEXEC)}; }

TEST(Stdio, APipeThatStaysOpenIsAnsweredAndKeepsItsFlags) {
    const WirePipe input = make_pipe();
    Spawned engine{merel_with(), input.read_end};
    input.write_end.send("uci\n");
    engine.output().await("uciok");
    input.write_end.send("go depth 100\n");
    engine.output().await("info depth");
    EXPECT_EQ(::fcntl(input.read_end.descriptor(), F_GETFL) & O_NONBLOCK, 0);
    input.write_end.send("quit\n");
    EXPECT_THAT(engine.output().last_line(), some_turn());
    EXPECT_EQ(engine.wait(), 0);
}

TEST(Stdio, APipeThatTheCallerMadeNonBlockingWorks) {
    WirePipe input = make_pipe();
    ::fcntl(input.read_end.descriptor(), F_SETFL, O_NONBLOCK);
    Spawned engine{merel_with(), input.read_end};
    input.write_end.send("isready\n");
    engine.output().await("readyok");
    input.write_end.send("go infinite\n");
    input.write_end.close();
    EXPECT_THAT(engine.output().last_line(), some_turn());
    EXPECT_EQ(engine.wait(), 0);
}

TEST(Stdio, ATerminalWorksAndCtrlDEndsIt) {
    const Wire keyboard{::posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC)};
    ASSERT_EQ(::grantpt(keyboard.descriptor()) | ::unlockpt(keyboard.descriptor()), 0);
    const Wire terminal{::open(::ptsname(keyboard.descriptor()), O_RDWR | O_NOCTTY | O_CLOEXEC)};
    Spawned engine{merel_with(), terminal};
    keyboard.send("go depth 2\r");
    EXPECT_THAT(engine.output().await("bestmove"), some_turn());
    EXPECT_EQ(::fcntl(terminal.descriptor(), F_GETFL) & O_NONBLOCK, 0);
    keyboard.send("\x04");
    EXPECT_EQ(engine.output().last_line(), "");
    EXPECT_EQ(engine.wait(), 0);
}

TEST(Stdio, AFileIsAScriptHoweverFarOffItsQuit) {
    const TemporaryFolder folder;
    write_file(folder.path() / "script", "go movetime 200\n" + std::string(200'000, '\n') + "status\nquit\n");
    Spawned engine{merel_with(), open_input(folder.path() / "script")};
    EXPECT_EQ(engine.output().last_line(), "status *");
    EXPECT_EQ(engine.wait(), 0);
}

TEST(Stdio, AClosedOutputEndsTheProcessQuietly) {
    for (const std::string_view script : {"go infinite depth 1\n", "go depth 100\n"}) {
        const WirePipe input = make_pipe();
        Spawned engine{merel_with(), input.read_end};
        input.write_end.send(script);
        engine.output().await("info depth");
        engine.output().close();
        EXPECT_EQ(engine.wait(), 0);
    }
}

TEST(Stdio, ServeListensOnLoopbackUntilASignal) {
    Spawned server{merel_with({"serve", "--port", "0", "--dialect", "ugi"}), open_input("/dev/null")};
    Wire client = connect_to_loopback(await_port(server));
    client.send("ugi\ngo infinite\n");
    client.await("info depth");
    server.signal(SIGTERM);
    EXPECT_THAT(client.last_line(), error_with("shutting down"));
    EXPECT_EQ(server.output().last_line(), "");
    EXPECT_EQ(server.wait(), 0);
}

}  // namespace
}  // namespace merel::test
