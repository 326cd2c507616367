#include "engine/tables/problem_log.hpp"

#include <algorithm>

namespace merel::tables {

ProblemLog::Logged& ProblemLog::log(const TableProblem& problem) {
    ++now_;
    const auto known = std::ranges::find_if(logged_, [&](const Logged& one) {
        return one.problem.fault == problem.fault && one.problem.path.native() == problem.path.native();
    });
    if (known == logged_.end()) return logged_.emplace_back(Logged{problem, now_});
    if (problem.fault == TableFault::unreadable) *known = {problem, now_, known->miss};
    return *known;
}

void ProblemLog::add(const TableProblem& problem) {
    const std::lock_guard lock{mutex_};
    log(problem);
}

void ProblemLog::add_miss(const TableProblem& problem) {
    const std::lock_guard lock{mutex_};
    Logged& logged = log(problem);
    logged.miss = now_;
}

ProblemLog::Mark ProblemLog::mark() const {
    const std::lock_guard lock{mutex_};
    return now_;
}

std::vector<TableProblem> ProblemLog::take(Mark& mark) const {
    const std::lock_guard lock{mutex_};
    std::vector<TableProblem> news;
    if (mark == now_) return news;
    for (const Logged& one : logged_) {
        if (one.news > mark) news.push_back(one.problem);
    }
    mark = now_;
    return news;
}

std::optional<TableProblem> ProblemLog::last_miss_since(Mark mark) const {
    const std::lock_guard lock{mutex_};
    const auto last = std::ranges::max_element(logged_, {}, &Logged::miss);
    return last != logged_.end() && last->miss > mark ? std::optional{last->problem} : std::nullopt;
}

}  // namespace merel::tables
