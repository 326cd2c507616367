// The levels' ladder: each against the one below it. Every game is seeded, so any machine gets the same scores.
#include <benchmark/benchmark.h>

#include <memory>

#include "engine/searcher.hpp"
#include "tests/support/sparring.hpp"

namespace merel::test {
namespace {

constexpr int games_per_rung = 400;

// With far fewer nodes than in a real game, which keeps the ladder short.
Player max_player(std::uint64_t nodes) {
    return [nodes, searcher = std::make_shared<Searcher>(1)](const Game& game, std::uint64_t seed) {
        if (game.moves().size() < 2) searcher->clear();
        return searcher->run(game, {.nodes = nodes}, {.seed = seed}).best_move();
    };
}

void ladder(benchmark::State& state, const Player& higher, const Player& lower) {
    Tally tally;
    for ([[maybe_unused]] const auto run : state) {
        tally = spar(higher, lower, games_per_rung, {.flying = state.range(0) != 0});
    }
    state.counters = {
        {"score%", tally.percent()}, {"wins", tally.wins}, {"draws", tally.draws}, {"losses", tally.losses}};
}

void once_for_each_rule(benchmark::internal::Benchmark* rung) {
    rung->ArgName("flying")->Arg(1)->Arg(0)->Iterations(1)->Unit(benchmark::kSecond);
}

BENCHMARK_CAPTURE(ladder, easy_v_random, level_player(Level::easy), random_mover)->Apply(once_for_each_rule);
BENCHMARK_CAPTURE(ladder, easy_v_mill_watcher, level_player(Level::easy), mill_watcher)->Apply(once_for_each_rule);
BENCHMARK_CAPTURE(ladder, medium_v_easy, level_player(Level::medium), level_player(Level::easy))
    ->Apply(once_for_each_rule);
BENCHMARK_CAPTURE(ladder, hard_v_medium, level_player(Level::hard), level_player(Level::medium))
    ->Apply(once_for_each_rule);
BENCHMARK_CAPTURE(ladder, max_v_hard, max_player(20'000), level_player(Level::hard))->Apply(once_for_each_rule);

// Each skill against the one four steps below it.
void skill_ladder(benchmark::State& state) {
    const int skill = static_cast<int>(state.range(1));
    ladder(state, skill < max_skill ? skill_player(skill) : max_player(100'000), skill_player(skill - 4));
}
BENCHMARK(skill_ladder)
    ->ArgNames({"flying", "skill"})
    ->ArgsProduct({{1, 0}, benchmark::CreateDenseRange(4, max_skill, 1)})
    ->Iterations(1)
    ->Unit(benchmark::kSecond);

}  // namespace
}  // namespace merel::test
