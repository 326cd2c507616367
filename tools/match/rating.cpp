#include "tools/match/rating.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <numeric>

namespace merel::match {
namespace {

constexpr double deviations_for_95_percent = 1.959963984540054;

double elo_of_score(double score) { return 400 * std::log10(score / (1 - score)); }

// Normalised Elo for each standard deviation that the mean of one unit lies above a half.
double normalised_elo_scale(Unit unit) {
    return 800 / std::numbers::ln10 / (unit == Unit::pair ? std::numbers::sqrt2 : 1);
}

// Each hypothesis stands for the distribution that explains the results best among those that agree with it.
// The method is Michel Van den Bergh's, for fishtest.

double score_of_elo(double elo) { return 1 / (1 + std::pow(10, -elo / 400)); }

// The likeliest distribution under which `terms` average zero. By Lagrange its weights are seen / (1 + m * term),
// and the average falls as the multiplier m rises, so bisection finds m.
Distribution constrain(const Distribution& seen, const std::vector<double>& terms) {
    double low = -1 / *std::max_element(terms.begin(), terms.end());
    double high = -1 / *std::min_element(terms.begin(), terms.end());
    const double total = seen.total();
    Distribution fitted = seen;
    for (int step = 0; step < 50; ++step) {
        const double multiplier = (low + high) / 2;
        double average = 0;
        for (std::size_t i = 0; i < terms.size(); ++i) {
            fitted.weights[i] = seen.weights[i] / total / (1 + multiplier * terms[i]);
            average += fitted.weights[i] * terms[i];
        }
        (average > 0 ? low : high) = multiplier;
    }
    return fitted;
}

Distribution fit_mean(const Distribution& seen, double mean) {
    std::vector<double> terms(seen.weights.size());
    for (std::size_t i = 0; i < terms.size(); ++i) terms[i] = seen.score(i) - mean;
    return constrain(seen, terms);
}

// With its mean `deviations` standard deviations above a half. That is no linear constraint, so it is linearised
// at the last fit, again and again.
Distribution fit_deviations(const Distribution& seen, double deviations) {
    Distribution fitted{std::vector<double>(seen.weights.size(), 1)};
    std::vector<double> terms(seen.weights.size());
    for (int round = 0; round < 10; ++round) {
        const double mean = fitted.mean();
        const double deviation = std::sqrt(fitted.variance());
        for (std::size_t i = 0; i < terms.size(); ++i) {
            const double distance = (seen.score(i) - mean) / deviation;
            terms[i] = seen.score(i) - 0.5 - deviations * deviation * (1 + distance * distance) / 2;
        }
        fitted = constrain(seen, terms);
    }
    return fitted;
}

// BayesElo is an Elo difference beside an allowance for draws, which is taken from the results.
double score_of_bayes_elo(double elo, const Distribution& games) {
    const double losses = games.weights[0] / games.total();
    const double wins = games.weights[2] / games.total();
    const double draw_elo = 200 * std::log10((1 / losses - 1) * (1 / wins - 1));
    return (1 + score_of_elo(elo - draw_elo) - score_of_elo(-elo - draw_elo)) / 2;
}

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
    Distribution games{std::vector<double>(tally.games.begin(), tally.games.end())};
    for (std::size_t i = 0; i < games.weights.size(); ++i) games.weights[i] -= static_cast<double>(tally.repeats[i]);
    return games;
}

Rating rate(const Tally& tally, Unit unit) {
    const Distribution results = distribution_of(tally, unit);
    const double mean = results.mean();
    const double deviation = std::sqrt(results.variance());
    if (deviation == 0) {
        // Results that are all alike give no error bars. Between equals they are as likely as so many heads in a row.
        const double unknown = std::numeric_limits<double>::quiet_NaN();
        const double by_chance = std::exp2(-results.total());
        const double superiority = mean == 0.5 ? unknown : mean > 0.5 ? 1 - by_chance : by_chance;
        return {elo_of_score(mean), unknown, unknown, unknown, superiority};
    }
    const double standard_error = deviation / std::sqrt(results.total());
    const double reach = deviations_for_95_percent * standard_error;
    return {.elo = elo_of_score(mean),
            .elo_error = (elo_of_score(mean + reach) - elo_of_score(mean - reach)) / 2,
            .normalised_elo = (mean - 0.5) / deviation * normalised_elo_scale(unit),
            .normalised_error = reach / deviation * normalised_elo_scale(unit),
            .superiority = std::erfc((0.5 - mean) / standard_error / std::numbers::sqrt2) / 2};
}

double Sprt::log_likelihood_ratio(const Tally& tally, Unit unit) const {
    Distribution seen = distribution_of(tally, unit);
    if (seen.total() == 0) return 0;
    if (model == EloModel::bayesian && (tally.games[0] == 0 || tally.games[2] == 0)) return 0;
    // An outcome that has not come up yet is still possible.
    for (double& weight : seen.weights) weight = std::max(weight, 1e-3);

    const auto fit = [&](double elo) {
        if (model == EloModel::normalized) return fit_deviations(seen, elo / normalised_elo_scale(unit));
        return fit_mean(seen, model == EloModel::logistic ? score_of_elo(elo) : score_of_bayes_elo(elo, seen));
    };
    const Distribution null = fit(elo0);
    const Distribution alternative = fit(elo1);
    double ratio = 0;
    for (std::size_t i = 0; i < seen.weights.size(); ++i) {
        ratio += seen.weights[i] * std::log(alternative.weights[i] / null.weights[i]);
    }
    return ratio;
}

std::optional<int> Sprt::accepted_hypothesis(const Tally& tally, Unit unit) const {
    const double ratio = log_likelihood_ratio(tally, unit);
    if (ratio >= upper_bound()) return 1;
    if (ratio <= lower_bound()) return 0;
    return std::nullopt;
}

}  // namespace merel::match
