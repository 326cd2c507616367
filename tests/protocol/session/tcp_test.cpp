#include "protocol/transport/tcp.hpp"

#include <thread>

#include "protocol/session/scheduler.hpp"
#include "tests/protocol/session/conversation.hpp"
#include "tests/support/fixtures.hpp"
#include "tests/support/wire.hpp"

namespace merel::test {
namespace {

using namespace testing;

class RunningServer {
public:
    explicit RunningServer(const ServerConfig& config = {}) : server_(config), thread_([this] { server_.run(); }) {}
    ~RunningServer() { server_.stop(); }

    [[nodiscard]] const Server& server() const { return server_; }
    [[nodiscard]] Wire connect() const { return connect_to_loopback(server_.port()); }

    // False if the server stays full.
    [[nodiscard]] bool has_room_soon() const {
        for (int attempt = 0; attempt < 1200; ++attempt) {
            Wire client = connect();
            client.send("isready\n");
            if (client.next_line() == "readyok") return true;
            std::this_thread::sleep_for(Milliseconds{25});
        }
        return false;
    }

private:
    Server server_;
    std::jthread thread_;
};

TEST(Tcp, ListensOnLoopbackAndNamesAPortInUse) {
    const RunningServer running;
    EXPECT_THAT(running.server().endpoint(), StartsWith("127.0.0.1:"));
    EXPECT_THAT([&] { Server{{.port = running.server().port()}}; },
                ThrowsMessage<std::runtime_error>(HasSubstr("cannot listen on 127.0.0.1")));
}

TEST(Tcp, EachClientHasASessionOfItsOwn) {
    const RunningServer running;
    Wire busy = running.connect();
    Wire slow = running.connect();
    Wire other = running.connect();
    busy.send("position startpos moves d6\ngo infinite\n");
    slow.send("ug");
    other.send("fen\r\ngo depth 2\r\nquit\r\n");
    EXPECT_EQ(other.next_line(), "fen ......../......../........ w 9 9 0");
    EXPECT_THAT(other.last_line(), some_turn());
    slow.send("i\n");
    EXPECT_EQ(slow.await("ugiok"), "ugiok");
    busy.send("fen\n");
    EXPECT_THAT(busy.await("fen"), EndsWith(" b 8 9 1"));
}

TEST(Tcp, AClientThatHasOnlyFinishedWritingGetsItsAnswer) {
    const RunningServer running;
    Wire client = running.connect();
    client.send("go movetime 400\nstatus\n");
    ::shutdown(client.descriptor(), SHUT_WR);
    EXPECT_EQ(client.last_line(), "status *");
}

TEST(Tcp, LimitsAreListedAndRefusalsNameThem) {
    ServerConfig config;
    config.session.table_path = "/secret";
    config.session.hash_limit_mb = 4;
    config.session.max_line_bytes = 100;
    const RunningServer running{config};
    Wire client = running.connect();
    client.send("uci\nsetoption Hash 5\nsetoption Threads 2\nsetoption TablePath /etc\n" + std::string(101, 'a') +
                "\nquit\n");
    Lines lines;
    while (const auto line = client.next_line()) lines.push_back(*line);
    EXPECT_THAT(lines, Contains("option name Hash type spin default 4 min 1 max 4"));
    EXPECT_THAT(lines, Each(Not(HasSubstr("secret"))));
    EXPECT_THAT((Lines{lines.end() - 4, lines.end()}),
                ElementsAre(error_with("Hash must be a whole number from 1 to 4"), error_with("from 1 to 1"),
                            error_with("cannot name a path"), error_with("at most 100 bytes")));
}

TEST(Tcp, AFullServerSaysSoAndADroppedSearchMakesRoom) {
    // Perft is silent, so only the server's own heartbeat can find out that its client has gone.
    for (const std::string_view go : {"go infinite\n", "go depth 100\n", "go perft 30\n"}) {
        const RunningServer running{{.max_connections = 1}};
        Wire first = running.connect();
        first.send(std::string{go} + "isready\n");
        first.await("readyok");
        Wire second = running.connect();
        second.send("uci\n");
        EXPECT_THAT(second.last_line(), error_with("the server is full"));
        first.close();
        EXPECT_TRUE(running.has_room_soon()) << go;
    }
}

TEST(Tcp, AnIdleClientLosesItsPlaceButASearchingOneDoesNot) {
    const RunningServer running{{.max_connections = 2, .idle_timeout = Milliseconds{500}}};
    Wire searching = running.connect();
    searching.send("go perft 30\n");
    Wire idle = running.connect();
    EXPECT_THAT(idle.last_line(), error_with("no command came for 0.5 s"));
    EXPECT_TRUE(running.has_room_soon());
    searching.send("stop\nstatus\n");
    EXPECT_EQ(searching.await("status"), "status *");
}

TEST(Tcp, SearchesTakeTurnsOnOneCore) {
    ServerConfig config;
    config.session.scheduler = std::make_shared<Scheduler>(1);
    config.session.thread_limit = 2;
    const RunningServer running{config};
    std::vector<Wire> endless;
    for (const std::string_view go : {"go perft 30\n", "go infinite\n", "setoption Threads 2\ngo infinite\n"}) {
        endless.push_back(running.connect());
        endless.back().send(std::string{go} + "isready\n");
        endless.back().await("readyok");
    }
    Wire player = running.connect();
    player.send("go nodes 50000\n");
    EXPECT_THAT(player.await("bestmove"), some_turn());
    endless.back().send("stop\n");
    EXPECT_THAT(endless.back().await("bestmove"), some_turn());
}

TEST(Scheduler, ASecondSearchWaitsUntilTheFirstYields) {
    Scheduler scheduler{1};
    const std::atomic<bool> stop{false};
    std::atomic<bool> second_ran{false};
    std::jthread second;
    Scheduler::Ticket first{scheduler, stop, {}};
    second = std::jthread{[&] {
        const Scheduler::Ticket ticket{scheduler, stop, {}};
        second_ran = true;
    }};
    std::this_thread::sleep_for(Milliseconds{20});
    EXPECT_FALSE(second_ran);
    while (!second_ran) first.yield();
}

TEST(Tcp, AReviewHoldsUpNoOtherClient) {
    ServerConfig config;
    config.session.scheduler = std::make_shared<Scheduler>(1);
    const RunningServer running{config};
    Wire busy = running.connect();
    Wire other = running.connect();
    busy.send("position record \"d6 f4 b4 d2 a1 g7 c3 e5 a7 g1 c5 e3\"\nreview movetime 99000\nisready\n");
    EXPECT_EQ(busy.next_line(), "readyok");
    other.send("hint depth 1\ngo depth 1\nquit\n");
    EXPECT_THAT(other.next_line(), Optional(StartsWith(R"({"move":)")));
    EXPECT_THAT(other.last_line(), some_turn());
    busy.send("stop\n");
    EXPECT_EQ(busy.next_line(), "reviewok");
}

TEST(Tcp, NothingOvertakesAProbe) {
    const RunningServer running;
    Wire client = running.connect();
    client.send("probe\nstop\nisready\nprobe\nquit\n");
    Lines lines;
    while (const auto line = client.next_line()) lines.push_back(*line);
    EXPECT_THAT(lines, ElementsAre("probe draw", "readyok", "probe draw"));
}

TEST(Tcp, AClientThatDoesNotReadIsToldWhyItIsDismissed) {
    const RunningServer running{{.max_connections = 1, .max_unread_bytes = 1024}};
    Wire deaf = running.connect();
    std::string flood;
    for (int line = 0; line < 20'000; ++line) flood += "help\n";
    deaf.send(flood);
    EXPECT_TRUE(running.has_room_soon());
    EXPECT_THAT(deaf.last_line(), error_with("more than 1024 bytes of output are unread"));
}

}  // namespace
}  // namespace merel::test
