#include "engine/analysis/parallel.hpp"

#include <utility>

namespace merel {

ParallelAnalyser::ParallelAnalyser(const AnalysisSettings& settings, tables::TablebaseCache& tables,
                                   OnProgress on_progress)
    : settings_(settings),
      tables_(tables),
      on_progress_(std::move(on_progress)),
      workers_(settings.threads),
      pipeline_({.threads = settings.threads}, std::bind_front(&ParallelAnalyser::analyse, this),
                std::bind_front(&ParallelAnalyser::deliver, this)) {}

void ParallelAnalyser::add(AnalysisRequest request, OnFindings on_findings) {
    Task task{.index = request.first};
    task.order = std::make_shared<const Order>(Order{std::move(request), std::move(on_findings)});
    do {
        pipeline_.push(task);
    } while (++task.index < task.order->request.end);
}

Finding ParallelAnalyser::analyse(std::span<const Task> batch, int thread) {
    const auto& [order, index] = batch.front();
    const Game& game = order->request.game;
    if (index == order->request.end) return {};
    Worker& worker = workers_[thread];
    if (!worker.analyser) worker.analyser.emplace(settings_.limits, settings_.hash_mb, tables_);
    if (std::exchange(worker.order, order) != order) worker.replay.emplace(game);
    worker.replay->advance_to(index);
    const Move played = index < game.moves().size() ? game.moves()[index] : Move{};
    return worker.analyser->analyse(*worker.replay, played, settings_.detail);
}

void ParallelAnalyser::deliver(std::span<const Task> batch, Finding& finding, bool is_caught_up) {
    const auto& [order, index] = batch.front();
    if (index < order->request.end) {
        findings_.push_back(std::move(finding));
        ++positions_;
    }
    if (index + 1 >= order->request.end) order->on_findings(std::exchange(findings_, {}));
    if (is_caught_up && on_progress_) on_progress_(positions_);
}

std::vector<Finding> analyse_turns(const Game& game, const AnalysisSettings& settings, tables::TablebaseCache& tables) {
    std::vector<Finding> turns;
    ParallelAnalyser analyser{settings, tables};
    analyser.add({game}, [&](std::vector<Finding> found) { turns = std::move(found); });
    analyser.finish();
    return turns;
}

}  // namespace merel
