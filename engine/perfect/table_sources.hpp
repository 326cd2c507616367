#pragma once

#include "engine/search/report.hpp"
#include "engine/search/table_probe.hpp"

namespace merel {

class Job;

// What the same tables say of the root.
class TableSources : public TableProbe {
public:
    // The whole answer, if the root is solved.
    [[nodiscard]] std::optional<Report> answer(Job& job) const;
    // Failing that, a turn that cannot be wrong; see exact_built_in_stones(). Move::is_none() if there is none.
    [[nodiscard]] Move advice(Job& job) const;
};

}  // namespace merel
