#include "tools/match/statistics.hpp"

#include <cmath>
#include <numbers>
#include <numeric>

namespace merel::match {
namespace {

constexpr double deviations_for_95_percent = 1.959963984540054;

double elo_of_score(double score) { return 400 * std::log10(score / (1 - score)); }

}  // namespace

double Distribution::total() const { return std::accumulate(weights.begin(), weights.end(), 0.0); }

double Distribution::mean() const {
    double sum = 0;
    for (std::size_t i = 0; i < weights.size(); ++i) sum += weights[i] * score(i);
    return sum / total();
}

double Distribution::variance() const {
    const double centre = mean();
    double sum = 0;
    for (std::size_t i = 0; i < weights.size(); ++i) sum += weights[i] * (score(i) - centre) * (score(i) - centre);
    return sum / total();
}

Distribution distribution_of(const Tally& tally, Unit unit) {
    if (unit == Unit::pair) return {std::vector<double>(tally.pairs.begin(), tally.pairs.end())};
    return {std::vector<double>(tally.games.begin(), tally.games.end())};
}

double normalised_elo_scale(Unit unit) {
    return 800 / std::numbers::ln10 / (unit == Unit::pair ? std::numbers::sqrt2 : 1);
}

Rating rate(const Tally& tally, Unit unit) {
    const Distribution results = distribution_of(tally, unit);
    const double mean = results.mean();
    const double deviation = std::sqrt(results.variance());
    const double standard_error = deviation / std::sqrt(results.total());
    const double reach = deviations_for_95_percent * standard_error;
    return {.elo = elo_of_score(mean),
            .elo_error = (elo_of_score(mean + reach) - elo_of_score(mean - reach)) / 2,
            .normalised_elo = (mean - 0.5) / deviation * normalised_elo_scale(unit),
            .normalised_error = reach / deviation * normalised_elo_scale(unit),
            .superiority = std::erfc((0.5 - mean) / standard_error / std::numbers::sqrt2) / 2};
}

}  // namespace merel::match
