// The engine's parts and its search, in each phase.
#include <benchmark/benchmark.h>

#include <array>
#include <random>
#include <vector>

#include "engine/eval/evaluator.hpp"
#include "engine/search/transposition.hpp"
#include "engine/searcher.hpp"

namespace merel {
namespace {

// Positions from seeded random games in which the mover gets about in this way.
std::vector<Setup> positions_with(Gait gait, std::size_t wanted = 1024) {
    std::mt19937_64 random{1};
    std::vector<Setup> positions;
    while (positions.size() < wanted) {
        Game game;
        for (std::uint64_t plies = random() % 120; plies > 0 && !game.outcome(); --plies) {
            const MoveList moves = game.legal_moves();
            game.play(moves[random() % moves.size()]);
        }
        if (!game.outcome() && gait_of(game.position(), {}) == gait) positions.push_back({game.position()});
    }
    return positions;
}

template <typename Items, typename Work>
void time_each(benchmark::State& state, const Items& items, Work work) {
    while (state.KeepRunningBatch(static_cast<benchmark::IterationCount>(items.size()))) {
        for (const auto& item : items) benchmark::DoNotOptimize(work(item));
    }
}

void move_generation(benchmark::State& state, Gait gait) {
    time_each(state, positions_with(gait), [](const Setup& setup) { return legal_moves(setup.position, {}).size(); });
}

void making_a_turn(benchmark::State& state) {
    std::vector<std::pair<Position, Move>> turns;
    for (const Setup& setup : positions_with(Gait::sliding))
        turns.emplace_back(setup.position, legal_moves(setup.position, {})[0]);
    time_each(state, turns, [](const auto& turn) { return turn.first.after(turn.second).key(); });
}

void evaluation(benchmark::State& state, InstructionSet set) {
    const Kernel kernel = kernel_for(set);
    if (kernel == nullptr) return state.SkipWithError("this processor cannot run it");
    std::vector<Features> inputs;
    for (const auto& [position, clock] : positions_with(Gait::sliding)) {
        inputs.push_back(features_of(position, true, longest_horizon));
    }
    time_each(state, inputs, Evaluator{trained_weights(Variant::nine), kernel});
}

void table_store_and_find(benchmark::State& state) {
    TranspositionTable table{static_cast<std::size_t>(state.range(0))};
    Key key = 0;
    while (key < 1 << 20) table.store(++key, {.depth = 1, .bound = Bound::exact});  // brings in its pages
    for ([[maybe_unused]] auto iteration : state) {
        table.store(++key, {.depth = 1, .bound = Bound::exact});
        benchmark::DoNotOptimize(table.find(key / 2).depth);
    }
}

// Arguments: the depth, and threads.
void search_to_depth(benchmark::State& state, Gait gait) {
    const auto positions = positions_with(gait, 16);
    Searcher searcher;
    if (!searcher.set_threads(static_cast<int>(state.range(1)))) return state.SkipWithError("no threads to be had");
    double nodes = 0;
    time_each(state, positions, [&](const Setup& setup) {
        searcher.clear();
        return nodes +=
               static_cast<double>(searcher.run(Game{{}, setup}, {.depth = static_cast<int>(state.range(0))}).nodes);
    });
    state.counters["nps"] = benchmark::Counter(nodes, benchmark::Counter::kIsRate);
}

void search_arguments(benchmark::internal::Benchmark* benchmark) {
    benchmark->ArgNames({"depth", "threads"})
        ->Args({14, 1})
        ->Args({14, 2})
        ->UseRealTime()
        ->Unit(benchmark::kMillisecond);
}

BENCHMARK_CAPTURE(move_generation, placing, Gait::placing);
BENCHMARK_CAPTURE(move_generation, sliding, Gait::sliding);
BENCHMARK_CAPTURE(move_generation, flying, Gait::flying);
BENCHMARK(making_a_turn);
BENCHMARK_CAPTURE(evaluation, scalar, InstructionSet::scalar);
BENCHMARK_CAPTURE(evaluation, avx2, InstructionSet::avx2);
BENCHMARK_CAPTURE(evaluation, avx512, InstructionSet::avx512);
BENCHMARK_CAPTURE(evaluation, neon, InstructionSet::neon);
BENCHMARK_CAPTURE(evaluation, neon_dot, InstructionSet::neon_dot);
BENCHMARK(table_store_and_find)->ArgName("megabytes")->Arg(16)->Arg(256);
BENCHMARK_CAPTURE(search_to_depth, placing, Gait::placing)->Apply(search_arguments);
BENCHMARK_CAPTURE(search_to_depth, sliding, Gait::sliding)->Apply(search_arguments);
BENCHMARK_CAPTURE(search_to_depth, flying, Gait::flying)->Apply(search_arguments);

}  // namespace
}  // namespace merel
