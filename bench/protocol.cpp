// The program as its users meet it: started afresh, and serving many clients over TCP. Linux only.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <chrono>
#include <thread>

#include "tests/support/wire.hpp"

namespace merel::test {
namespace {

using Stopwatch = std::chrono::steady_clock;

double milliseconds_since(Stopwatch::time_point start) {
    return std::chrono::duration<double, std::milli>(Stopwatch::now() - start).count();
}

double megabytes(const Spawned& program, std::string_view figure) {
    return static_cast<double>(program.status_figure(figure)) / 1024;
}

void report_spread(benchmark::State& state, const std::string& name, std::vector<double> times) {
    std::sort(times.begin(), times.end());
    state.counters[name + "_median_ms"] = times[times.size() / 2];
    state.counters[name + "_worst_ms"] = times.back();
}

void first_bestmove(benchmark::State& state) {
    std::vector<double> times;
    for ([[maybe_unused]] const auto round : state) {
        const WirePipe input = make_pipe();
        input.write_end.send("go depth 1\n");
        const auto start = Stopwatch::now();
        Spawned engine{{MEREL_PROGRAM}, input.read_end};
        engine.output().await("bestmove");
        times.push_back(milliseconds_since(start));
        state.SetIterationTime(times.back() / 1000);
        state.counters["peak_mb"] = megabytes(engine, "VmHWM:");
    }
    report_spread(state, "answer", times);
}
BENCHMARK(first_bestmove)->UseManualTime()->Iterations(100)->Unit(benchmark::kMillisecond);

struct ServerProcess {
    Spawned program{{MEREL_PROGRAM, "serve", "--port", "0", "--table-path", ""}, make_pipe().read_end};
    std::uint16_t port = await_port(program);

    [[nodiscard]] std::vector<Wire> connect_crowd(std::size_t size) const {
        std::vector<Wire> clients;
        clients.reserve(size);
        while (clients.size() < size) clients.push_back(connect_to_loopback(port));
        return clients;
    }

    // Once the searches have stopped and the server has had time to tidy up.
    [[nodiscard]] double settled_megabytes(long idle_threads) const {
        const auto start = Stopwatch::now();
        while (program.status_figure("Threads:") > idle_threads && milliseconds_since(start) < 30'000) {
            std::this_thread::sleep_for(std::chrono::milliseconds{10});
        }
        std::this_thread::sleep_for(std::chrono::seconds{1});
        return megabytes(program, "VmRSS:");
    }
};

// Every client asks at once; then they all leave. Later rounds show whether memory creeps.
void crowd_is_answered(benchmark::State& state) {
    const ServerProcess server;
    const long idle_threads = server.program.status_figure("Threads:");
    state.counters["before_mb"] = megabytes(server.program, "VmRSS:");
    int answered = 0;
    for ([[maybe_unused]] const auto round : state) {
        const auto start = Stopwatch::now();
        std::vector<Wire> clients = server.connect_crowd(state.range());
        for (const Wire& client : clients) client.send("position startpos moves d6 f4\ngo nodes 20000\n");
        for (Wire& client : clients) answered += client.await("bestmove") != "bestmove none" ? 1 : 0;
        state.SetIterationTime(milliseconds_since(start) / 1000);
        clients.clear();
        state.counters["after_mb"] = server.settled_megabytes(idle_threads);
    }
    state.counters["answered"] = {static_cast<double>(answered), benchmark::Counter::kAvgIterations};
    state.counters["peak_mb"] = megabytes(server.program, "VmHWM:");
}
BENCHMARK(crowd_is_answered)->Arg(200)->UseManualTime()->Iterations(3)->Unit(benchmark::kMillisecond);

std::vector<double> time_replies(Wire& client, std::string_view command, std::string_view reply) {
    std::vector<double> times(10);
    for (double& time : times) {
        const auto start = Stopwatch::now();
        client.send(command);
        client.await(reply);
        time = milliseconds_since(start);
    }
    return times;
}

// One client plays while the crowd searches without end; then the crowd drops its connections.
void one_among_the_endless(benchmark::State& state) {
    const ServerProcess server;
    const long idle_threads = server.program.status_figure("Threads:");
    Wire player = connect_to_loopback(server.port);
    for ([[maybe_unused]] const auto round : state) {
        report_spread(state, "alone_go100", time_replies(player, "go movetime 100\n", "bestmove"));
        std::vector<Wire> clients = server.connect_crowd(state.range());
        for (const Wire& client : clients) client.send("go infinite\n");
        report_spread(state, "isready_as_they_begin", time_replies(player, "isready\n", "readyok"));
        for (Wire& client : clients) client.await("info depth");
        report_spread(state, "go100", time_replies(player, "go movetime 100\n", "bestmove"));
        report_spread(state, "isready", time_replies(player, "isready\n", "readyok"));
        clients.clear();
        report_spread(state, "isready_as_they_drop", time_replies(player, "isready\n", "readyok"));
        player.close();
        state.counters["after_mb"] = server.settled_megabytes(idle_threads);
    }
}
BENCHMARK(one_among_the_endless)->Arg(8)->Arg(200)->UseRealTime()->Iterations(1)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace merel::test
