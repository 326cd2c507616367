#include "engine/analysis/parallel.hpp"

#include <utility>

namespace merel {

ParallelAnalyser::ParallelAnalyser(const AnalysisSettings& settings, tables::TablebaseCache& tables,
                                   OnProgress on_progress)
    : settings_(settings),
      tables_(tables),
      on_progress_(std::move(on_progress)),
      workers_(settings.threads),
      pipeline_(
          {.threads = settings.threads},
          [this](std::span<const Task> tasks, int worker) { return analyse(tasks.front(), workers_[worker]); },
          [this](std::span<const Task> tasks, Finding& finding, bool is_caught_up) {
              deliver(tasks.front(), finding, is_caught_up);
          }) {}

void ParallelAnalyser::add(std::optional<AnalysisRequest> request, OnFindings on_findings) {
    if (request && request->game.moves().empty()) request->is_position = true;
    const auto order = std::make_shared<const Order>(Order{std::move(request), std::move(on_findings)});
    const std::size_t turns = order->request ? order->request->game.moves().size() : 0;
    if (!order->request || order->request->is_position) return pipeline_.push({order, turns});
    for (std::size_t index = 0; index < turns; ++index) pipeline_.push({order, index, index + 1 == turns});
}

Finding ParallelAnalyser::analyse(const Task& task, Worker& worker) {
    if (!task.order->request) return {};
    const AnalysisRequest& request = *task.order->request;
    if (!worker.analyser) worker.analyser.emplace(settings_.limits, settings_.hash_mb, tables_);
    if (worker.order != task.order) {
        worker.replay.emplace(request.game, request.is_morabaraba);
        worker.order = task.order;
    }
    worker.replay->advance_to(task.index);
    const Move played = request.is_position ? request.next_turn : request.game.moves()[task.index];
    return worker.analyser->analyse(*worker.replay, played, settings_.detail);
}

void ParallelAnalyser::deliver(const Task& task, Finding& finding, bool is_caught_up) {
    if (task.order->request) {
        findings_.push_back(std::move(finding));
        ++positions_;
    }
    if (task.is_last) task.order->on_findings(std::exchange(findings_, {}));
    if (is_caught_up && on_progress_) on_progress_(positions_);
}

std::vector<Finding> analyse_turns(const Game& game, const AnalysisSettings& settings, tables::TablebaseCache& tables,
                                   bool is_morabaraba) {
    std::vector<Finding> turns;
    if (game.moves().empty()) return turns;
    ParallelAnalyser analyser{settings, tables};
    analyser.add(AnalysisRequest{game, is_morabaraba}, [&](std::vector<Finding> found) { turns = std::move(found); });
    analyser.finish();
    return turns;
}

}  // namespace merel
