#pragma once

#include "engine/eval/evaluator.hpp"

namespace merel::pocket {

// Both networks of a file.
struct Networks {
    Weights results;
    Weights plies;  // the higher, the shorter a decided position's way to a mill
};

// Sorts positions into bins, within which results, or plies, are much alike.
//
// A file holds corrections to these very bins. So all that they rest on is a part of its format: the network's
// features and arithmetic, the order in which turns are generated, and every number in guesser.cpp.
class Guesser {
public:
    static constexpr int result_bins = 256;
    static constexpr int plies_bins = 128;

    explicit Guesser(const Networks& networks) : results_(networks.results), plies_(networks.plies) {}

    // Mirror images may get different bins. Files are for nine men; Lasker and twelve serve to estimate theirs.
    template <Variant variant = Variant::nine>
    [[nodiscard]] int result_bin(const Position& position) const;
    [[nodiscard]] static constexpr bool favours_mover(int result_bin) { return result_bin >= result_bins / 2; }
    [[nodiscard]] int plies_bin(const Position& position, bool wins) const;

    [[nodiscard]] const Evaluator& evaluator() const { return results_; }
    // What the second network sees.
    [[nodiscard]] static Features plies_features(const Position& position, bool wins);

private:
    template <Variant variant>
    [[nodiscard]] Score look_ahead(const Position& position, int plies, Score alpha, Score beta) const;

    Evaluator results_;
    Evaluator plies_;
};

}  // namespace merel::pocket
