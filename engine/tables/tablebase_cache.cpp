#include "engine/tables/tablebase_cache.hpp"

#include <algorithm>
#include <utility>

namespace merel::tables {

std::shared_ptr<const Tablebase> TablebaseCache::tables_for(const Rules& rules) {
    // A file of games could name other rules in each.
    constexpr std::size_t most_kept = 3;
    if (folder_.empty()) return nullptr;
    const std::lock_guard lock{mutex_};
    if (const auto found = std::ranges::find(open_, rules, &Tablebase::rules); found != open_.end()) {
        std::rotate(open_.begin(), found, found + 1);
        return open_.front();
    }
    if (open_.size() == most_kept) {
        collect_problems();
        open_.pop_back();
    }
    return *open_.insert(open_.begin(), source_ ? std::make_shared<Tablebase>(*source_, rules)
                                                : std::make_shared<Tablebase>(folder_, rules, pool_));
}

void TablebaseCache::collect_problems() {
    for (const auto& tables : open_) {
        for (const TableProblem& problem : tables->take_problems()) {
            if (std::ranges::count(problems_, problem) == 0) problems_.push_back(problem);
        }
    }
}

std::vector<TableProblem> TablebaseCache::take_problems() {
    const std::lock_guard lock{mutex_};
    collect_problems();
    const auto first_new = static_cast<std::ptrdiff_t>(std::exchange(problems_taken_, problems_.size()));
    return {problems_.begin() + first_new, problems_.end()};
}

}  // namespace merel::tables
