#pragma once

#include "engine/perfect/solved_root.hpp"
#include "engine/search/report.hpp"
#include "engine/search/table_probe.hpp"

namespace merel {

// What the same tables say of the root.
class TableSources : public TableProbe {
public:
    [[nodiscard]] std::optional<SolvedRoot> solve_root(Job& job) const;
    // The whole answer with no search, if the root is solved.
    [[nodiscard]] std::optional<Report> answer(Job& job) const;
    // Failing that, a turn that cannot be wrong; see exact_built_in_stones(). Move::is_none() if there is none.
    [[nodiscard]] Move advice(Job& job) const;
};

}  // namespace merel
