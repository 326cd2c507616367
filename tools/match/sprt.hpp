#pragma once

#include <cmath>
#include <optional>

#include "tools/match/statistics.hpp"

namespace merel::match {

// What kind of Elo the hypotheses are in.
enum class EloModel : std::uint8_t { normalized, logistic, bayesian };

// The generalised sequential probability ratio test of fishtest and fastchess: H0 says elo0, and H1 says elo1.
struct Sprt {
    double elo0 = 0;
    double elo1 = 0;
    double alpha = 0.05;
    double beta = 0.05;
    EloModel model = EloModel::normalized;  // bayesian needs Unit::game

    [[nodiscard]] double lower_bound() const { return std::log(beta / (1 - alpha)); }
    [[nodiscard]] double upper_bound() const { return std::log((1 - beta) / alpha); }
    [[nodiscard]] double log_likelihood_ratio(const Tally& tally, Unit unit) const;
    // 0 or 1; none while the ratio is between the bounds.
    [[nodiscard]] std::optional<int> accepted_hypothesis(const Tally& tally, Unit unit) const;
};

}  // namespace merel::match
