// How `merel analyse` scales: ten times the positions should take ten times the time and no more memory.
#include <benchmark/benchmark.h>

#include <chrono>
#include <filesystem>
#include <fstream>
#include <random>

#include "engine/platform/environment.hpp"
#include "protocol/notation/notation.hpp"
#include "tools/cli/subcommands.hpp"

namespace merel {
namespace {

constexpr int few_positions = 10'000;

// The same positions of random games over and over, so that the work is in exact proportion.
void write_positions(const std::filesystem::path& path, int copies) {
    std::ofstream file{path};
    for (int copy = 0; copy < copies; ++copy) {
        std::mt19937_64 random{1};
        Game game;
        for (int written = 0; written < few_positions; ++written) {
            if (game.outcome() || game.moves().size() == 80) game = Game{};
            const MoveList moves = game.legal_moves();
            game.play(moves[random() % moves.size()]);
            file << to_text(game.current()) << '\n';
        }
    }
}

double peak_megabytes() { return static_cast<double>(platform::memory_use().peak_kb) / 1024; }

double seconds_to_analyse(benchmark::State& state, const std::filesystem::path& path) {
    const auto start = std::chrono::steady_clock::now();
    const int status = run_subcommand(analyse_command(),
                                      {path.string(), "--depth", "3", "--tables", "none", "--threads",
                                       std::to_string(state.range(0)), "--format", "jsonl", "-q", "-o", "/dev/null"});
    if (status != exit_done) state.SkipWithError("the analysis failed");
    return std::chrono::duration<double>{std::chrono::steady_clock::now() - start}.count();
}

void analyse_scaling(benchmark::State& state) {
    const auto path =
        std::filesystem::temp_directory_path() / ("merel-positions-" + std::to_string(std::random_device{}()));
    for ([[maybe_unused]] const auto run : state) {
        write_positions(path, 1);
        // The short run is the noisier, so it is the mean of three.
        double few = 0;
        for (int round = 0; round < 3; ++round) few += seconds_to_analyse(state, path) / 3;
        const double memory_for_few = peak_megabytes();
        write_positions(path, 10);
        const double many = seconds_to_analyse(state, path);
        state.counters = {{"s_10k", few},
                          {"s_100k", many},
                          {"time_ratio", many / few},
                          {"peak_MB", peak_megabytes()},
                          {"memory_ratio", peak_megabytes() / memory_for_few}};
    }
    std::filesystem::remove(path);
}

BENCHMARK(analyse_scaling)->ArgName("threads")->Arg(1)->Arg(2)->Iterations(1)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace merel
