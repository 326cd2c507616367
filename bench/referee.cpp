// What `merel match` costs beside its engines: its own CPU time for each ply, and its memory as games go by.
// The engines are Merel at depth 1. Openings are generated and every game is written as PGN, as in a real match.
#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <ctime>
#include <filesystem>
#include <fstream>
#include <random>

#include "engine/platform/environment.hpp"
#include "tools/match/match.hpp"

namespace merel::match {
namespace {

double plies_in(const std::filesystem::path& pgn, int opening_plies) {
    constexpr std::string_view tag = "[PlyCount \"";
    double plies = 0;
    std::ifstream file{pgn};
    for (std::string line; std::getline(file, line);) {
        if (line.starts_with(tag)) plies += std::stoi(line.substr(tag.size())) - opening_plies;
    }
    return plies;
}

void referee_games(benchmark::State& state) {
    const auto pgn =
        std::filesystem::temp_directory_path() / fmt::format("merel-referee-{}.pgn", std::random_device{}());
    const std::string engine = std::string{"cmd="} + MEREL_PROGRAM;
    const Config config =
        read_config(read_flags({"-engine", engine, "-engine", engine, "-each", "depth=1", "option.Hash=1",
                                "option.TablePath=", "-openings", "generate=random", "-rounds",
                                std::to_string(state.range(0) / 2), "-pgnout", "file=" + pgn.string(), "append=false"},
                               match_flags()));
    std::ostream nowhere{nullptr};
    Console console{nowhere, nowhere};

    const std::clock_t cpu_start = std::clock();
    const TimePoint start = TimePoint::clock::now();
    while (state.KeepRunning()) {
        if (!play_tournament(config, console, {})) state.SkipWithError("the match was interrupted");
    }
    const std::chrono::duration<double, std::milli> wall = TimePoint::clock::now() - start;
    const double cpu_ms = 1000 * static_cast<double>(std::clock() - cpu_start) / CLOCKS_PER_SEC;

    const double plies = plies_in(pgn, usual_opening_plies);
    std::filesystem::remove(pgn);
    state.counters["plies"] = plies;
    state.counters["referee_ms_per_ply"] = cpu_ms / plies;
    state.counters["wall_ms_per_ply"] = wall.count() / plies;  // the engines' time included
    state.counters["peak_memory_kb"] = static_cast<double>(platform::memory_use().peak_kb);
}

// Peak memory never falls, so the matches must get longer.
BENCHMARK(referee_games)->Arg(100)->Arg(1000)->Arg(10'000)->Iterations(1)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace merel::match
