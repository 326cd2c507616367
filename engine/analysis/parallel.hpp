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

struct AnalysisRequest {
    Game game;
    bool is_morabaraba = false;  // see Replay
    bool is_position = false;    // the last position is analysed, and not the turns
    Move next_turn;              // to judge in that position, or none
};

// The threads take one position at a time, so that a single game fills all cores. The callbacks are called by one of
// them at a time, in the order of the requests. An exception from any part ends the work, and reaches the caller.
class ParallelAnalyser {
public:
    using OnFindings = std::function<void(std::vector<Finding>)>;
    using OnProgress = std::function<void(std::size_t positions)>;

    // `on_progress` is called whenever the next position is not ready.
    ParallelAnalyser(const AnalysisSettings& settings, tables::TablebaseCache& tables, OnProgress on_progress = {});

    // Without a request there are no findings, but the callback still waits its turn.
    void add(std::optional<AnalysisRequest> request, OnFindings on_findings);
    void finish() { pipeline_.finish(); }

private:
    struct Order {
        std::optional<AnalysisRequest> request;
        OnFindings on_findings;
    };
    struct Task {
        std::shared_ptr<const Order> order;
        std::size_t index = 0;  // of the position in the game
        bool is_last = true;
    };
    struct Worker {
        std::optional<Analyser> analyser;
        std::shared_ptr<const Order> order;  // which the replay is of
        std::optional<Replay> replay;
    };

    [[nodiscard]] Finding analyse(const Task& task, Worker& worker);
    void deliver(const Task& task, Finding& finding, bool is_caught_up);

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
                                                 tables::TablebaseCache& tables, bool is_morabaraba = false);

}  // namespace merel
