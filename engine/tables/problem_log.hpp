#pragma once

#include <cstdint>
#include <mutex>
#include <optional>
#include <vector>

#include "engine/tables/problem.hpp"

namespace merel::tables {

// What has gone wrong with a store's files. Each of its readers keeps a mark of how far it has read. Thread-safe.
class ProblemLog {
public:
    using Mark = std::uint64_t;

    // An error of the system may pass, so it is news each time. Any other problem is news once.
    void add(const TableProblem& problem);
    // Adds it as the reason why a look-up had no answer.
    void add_miss(const TableProblem& problem);

    [[nodiscard]] Mark mark() const;
    // The news since the mark, which it moves on.
    [[nodiscard]] std::vector<TableProblem> take(Mark& mark) const;
    [[nodiscard]] std::optional<TableProblem> last_miss_since(Mark mark) const;

private:
    struct Logged {
        TableProblem problem;
        Mark news = 0;
        Mark miss = 0;
    };

    Logged& log(const TableProblem& problem);

    mutable std::mutex mutex_;
    std::vector<Logged> logged_;
    Mark now_ = 0;
};

}  // namespace merel::tables
