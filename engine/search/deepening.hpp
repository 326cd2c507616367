#pragma once

#include <vector>

#include "engine/search/alphabeta.hpp"
#include "engine/search/report.hpp"

namespace merel {

// One thread's work at the root: iterative deepening with aspiration windows, for one line or several.
class Deepening {
public:
    // Thread 0 is the main thread: it reports, and decides when the job is over. The game must not be over.
    void run(Job& job, int thread, const OnReport& on_report);

    // The best lines so far, with the last finished depth. Counts and times are the job's at this moment.
    [[nodiscard]] Report report(const Job& job) const;

private:
    struct RootMove {
        Line line;
        Preference preference;
        Score bias = 0;                // added to its score when turns are compared; it includes the preference's
        Score rank = -infinite_score;  // the biased score in this pass, if it was the best when searched
        std::uint64_t nodes = 0;
    };

    void generate_root_moves(const Job& job);
    void aspiration_search(std::size_t first, int depth);
    Score search_root(std::size_t first, Score alpha, Score beta, int depth);
    [[nodiscard]] int root_reduction(std::size_t place, int depth) const;
    [[nodiscard]] std::optional<Side> side_to_hunt(Job& job, int depth) const;
    [[nodiscard]] bool is_settled(Job& job) const;

    AlphaBeta tree_;
    Tuning tuning_;
    std::vector<RootMove> turns_;
    std::size_t line_count_ = 1;
    std::vector<Line> lines_;
    int depth_ = 0;
    int stable_depths_ = 0;  // in a row with the same best turn
};

}  // namespace merel
