#include "engine/search/thread_pool.hpp"

namespace merel {

bool ThreadPool::resize(int threads) {
    if (threads < 1) return false;
    const std::size_t before = helpers_.size();
    const auto wanted = static_cast<std::size_t>(threads - 1);
    try {
        while (helpers_.size() < wanted) helpers_.emplace_back(std::make_unique<Helper>())->thread.launch();
    } catch (const std::exception&) {
        helpers_.resize(before);
        return false;
    }
    helpers_.resize(wanted);
    return true;
}

Report ThreadPool::search(Job& job, const OnReport& on_report) {
    job.table.begin_search(job.expected_nodes(size()));
    start_helpers(job);
    try {
        main_.run(job, 0, on_report);
    } catch (...) {
        stop_helpers(job);
        throw;
    }
    const auto took_part = stop_helpers(job);
    Report best = main_.report(job);
    for (const Deepening* helper : took_part) {
        if (job.options.multi_pv > 1 || job.limits.mate || is_decisive(best.lines.front().score)) break;
        if (Report other = helper->report(job); other.depth > best.depth) best = std::move(other);
    }
    best.failed_helpers = job.failed_helpers;
    return best;
}

// A helper fails where memory or threads have run out. The others can finish without it.
void ThreadPool::start_helpers(Job& job) {
    const auto attempt = [&job](const auto& step) {
        try {
            step();
        } catch (...) {
            ++job.failed_helpers;
        }
    };
    for (std::size_t place = 0; place < helpers_.size(); ++place) {
        Helper& helper = *helpers_[place];
        helper.has_result = false;
        const auto search = [&job, &helper, place] {
            helper.work.run(job, static_cast<int>(place) + 1, {});
            helper.has_result = true;
        };
        attempt([&] { helper.thread.start([attempt, search] { attempt(search); }); });
    }
}

std::vector<const Deepening*> ThreadPool::stop_helpers(Job& job) {
    job.over = true;
    std::vector<const Deepening*> took_part;
    for (const auto& helper : helpers_) {
        helper->thread.finish();
        if (helper->has_result) took_part.push_back(&helper->work);
    }
    return took_part;
}

}  // namespace merel
