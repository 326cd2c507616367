#include <fmt/format.h>

#include <cmath>
#include <limits>
#include <random>

#include "engine/searcher.hpp"
#include "tools/train/assessment.hpp"
#include "tools/train/sample.hpp"
#include "tools/train/self_play.hpp"

namespace merel::train {
namespace {

constexpr std::uint64_t calibration_nodes = 100'000;

struct Forecast {
    Score score;
    bool won;
};

// Each position counts once for each side.
std::vector<Forecast> forecasts_of(const Tablebase& tables, std::uint64_t seed, std::size_t positions) {
    const auto player = std::make_unique<SelfPlay>();
    Searcher searcher;
    std::vector<Forecast> forecasts;
    for (std::uint64_t number = 0; forecasts.size() < 2 * positions; ++number) {
        const Game played = player->play(~(seed << 32 | number), tables.rules());
        const Game game{tables.rules(), played.history()[std::mt19937_64{number}() % played.history().size()]};
        if (game.outcome()) continue;
        searcher.clear();
        const Score score =
            searcher.run(game, {.nodes = calibration_nodes}, {.built_in_openings = false}).lines.front().score;
        if (is_decisive(score)) continue;
        const Verdict verdict = exact(tables.probe_verdict(game.current()));
        forecasts.push_back({score, verdict == Verdict::win});
        forecasts.push_back({-score, verdict == Verdict::loss});
    }
    return forecasts;
}

double log_loss(const std::vector<Forecast>& forecasts, Score lead, Score spread) {
    double total = 0;
    for (const auto [score, won] : forecasts)
        total += std::log1p(std::exp((won ? 1.0 : -1.0) * (lead - score) / spread));
    return total;
}

}  // namespace

void write_calibration(std::ostream& out, const Tablebase& tables, std::uint64_t seed, std::size_t positions) {
    const std::vector<Forecast> forecasts = forecasts_of(tables, seed, positions);
    out << "scores\tcount\tforetold wins %\treal wins %\n";
    constexpr std::array edges{-max_evaluation, 0, 50, 100, 125, 150, 175, 200, 250, max_evaluation + 1};
    for (std::size_t band = 0; band + 1 < edges.size(); ++band) {
        double count = 0;
        double foretold = 0;
        double real = 0;
        for (const auto [score, won] : forecasts) {
            if (score < edges[band] || score >= edges[band + 1]) continue;
            count += 1;
            foretold += chances(score).win / 10.0;
            real += won ? 100 : 0;
        }
        if (count == 0) continue;
        out << fmt::format("{}..{}\t{}\t{:.1f}\t{:.1f}\n", edges[band], edges[band + 1] - 1, count, foretold / count,
                           real / count);
    }

    std::tuple best{std::numeric_limits<double>::infinity(), 0, 0};
    for (Score lead = 100; lead <= 200; ++lead) {
        for (Score spread = 8; spread <= 48; ++spread)
            best = std::min(best, {log_loss(forecasts, lead, spread), lead, spread});
    }
    out << fmt::format("best fit: lead {}, spread {}\n", std::get<1>(best), std::get<2>(best));
}

}  // namespace merel::train
