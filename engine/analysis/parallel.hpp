#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "engine/analysis/analyser.hpp"
#include "engine/platform/pipeline.hpp"

// Analysis on several threads. Nothing else in this folder starts any.
namespace merel {

struct AnalysisSettings {
    Limits limits;  // for each position
    int threads = 1;
    std::size_t hash_mb = 16;  // for each thread
    Detail detail;
};

// A game's positions after `first` turns and before `end`, each with the turn that was played there, if any.
struct AnalysisRequest {
    Game game = Game{};
    std::size_t first = 0;
    std::size_t end = game.moves().size();
};

// The threads take one position at a time, so that a single game fills all cores. The callbacks are called by one of
// them at a time, in the order of the requests. An exception from any part ends the work, and reaches the caller.
class ParallelAnalyser {
public:
    using OnFindings = std::function<void(std::vector<Finding>)>;
    using OnProgress = std::function<void(std::size_t positions)>;

    // `on_progress` is called whenever the next position is not ready.
    ParallelAnalyser(const AnalysisSettings& settings, tables::TablebaseCache& tables, OnProgress on_progress = {});

    // Even for a request without positions, the callback waits its turn.
    void add(AnalysisRequest request, OnFindings on_findings);
    void finish() { pipeline_.finish(); }

private:
    struct Order {
        AnalysisRequest request;
        OnFindings on_findings;
    };
    struct Task {
        std::shared_ptr<const Order> order;
        std::size_t index = 0;  // of the position in the game
    };
    struct Worker {
        std::optional<Analyser> analyser;
        std::shared_ptr<const Order> order;  // which the replay is of
        std::optional<Replay> replay;
    };

    [[nodiscard]] Finding analyse(std::span<const Task> batch, int thread);
    void deliver(std::span<const Task> batch, Finding& finding, bool is_caught_up);

    AnalysisSettings settings_;
    tables::TablebaseCache& tables_;
    OnProgress on_progress_;
    std::vector<Worker> workers_;
    std::vector<Finding> findings_;  // of the first order that is not complete
    std::size_t positions_ = 0;
    platform::Pipeline<Task, Finding> pipeline_;
};

// Each turn of one game.
[[nodiscard]] std::vector<Finding> analyse_turns(const Game& game, const AnalysisSettings& settings,
                                                 tables::TablebaseCache& tables);

}  // namespace merel
