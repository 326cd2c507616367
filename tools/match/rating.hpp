#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <optional>
#include <vector>

namespace merel::match {

// One player's results. A game's score is in half points: 0, 1 or 2.
struct Tally {
    std::array<std::int64_t, 3> games{};    // losses, draws, wins
    std::array<std::int64_t, 3> repeats{};  // those of `games` that repeat an earlier one
    std::array<std::int64_t, 5> pairs{};    // by the half points of both games, and without repeats
    std::int64_t split_pairs = 0;           // those of pairs[2] that were a win and a loss

    [[nodiscard]] std::int64_t game_count() const { return games[0] + games[1] + games[2]; }
    [[nodiscard]] double points() const { return static_cast<double>(games[1] + 2 * games[2]) / 2; }
};

// The two games of a pair share an opening, so they are not independent, and the pair is the better unit.
enum class Unit : std::uint8_t { game, pair };

// Weights on scores that are evenly spaced from 0 to 1.
struct Distribution {
    std::vector<double> weights;

    [[nodiscard]] double score(std::size_t index) const {
        return static_cast<double>(index) / static_cast<double>(weights.size() - 1);
    }
    [[nodiscard]] double total() const;
    [[nodiscard]] double mean() const;
    [[nodiscard]] double variance() const;
};

// A repeat is no new evidence, so it is left out.
[[nodiscard]] Distribution distribution_of(const Tally& tally, Unit unit);

// Errors are half the 95% interval. What the results cannot tell is NaN or infinite.
struct Rating {
    double elo = 0;
    double elo_error = 0;
    double normalised_elo = 0;
    double normalised_error = 0;
    double superiority = 0;  // the likelihood of being the stronger, from 0 to 1
};

[[nodiscard]] Rating rate(const Tally& tally, Unit unit);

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
